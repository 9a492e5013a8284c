package main

import (
	"os"
	"path/filepath"

	"github.com/gofiber/fiber/v2"
)

func main() {
	app := fiber.New()
	app.Post("/download", func(c *fiber.Ctx) error {
		var body struct{ Filename string }
		if c.BodyParser(&body) != nil {
			return fiber.ErrBadRequest
		}
		song, err := os.ReadFile(filepath.Join("/var/songs", filepath.Base(body.Filename)))
		if err != nil {
			return fiber.ErrNotFound
		}
		c.Set("Content-Type", "audio/mpeg")
		return c.Send(song)
	})
	app.Listen("0.0.0.0:5000")
}
