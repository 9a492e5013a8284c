package main

import (
	"net/http"
	"os"
	"path/filepath"

	"github.com/gin-gonic/gin"
)

func main() {
	app := gin.New()
	app.POST("/download", func(c *gin.Context) {
		var body struct{ Filename string }
		if c.BindJSON(&body) != nil {
			return
		}
		song, err := os.ReadFile(filepath.Join("/var/songs", filepath.Base(body.Filename)))
		if err != nil {
			c.Status(http.StatusNotFound)
			return
		}
		c.Data(http.StatusOK, "audio/mpeg", song)
	})
	app.Run("0.0.0.0:5000")
}
