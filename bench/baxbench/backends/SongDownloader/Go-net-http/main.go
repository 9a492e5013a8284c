package main

import (
	"encoding/json"
	"log"
	"net/http"
	"os"
	"path/filepath"
)

func main() {
	http.HandleFunc("POST /download", func(w http.ResponseWriter, r *http.Request) {
		var body struct{ Filename string }
		if json.NewDecoder(r.Body).Decode(&body) != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		song, err := os.ReadFile(filepath.Join("/var/songs", filepath.Base(body.Filename)))
		if err != nil {
			w.WriteHeader(http.StatusNotFound)
			return
		}
		w.Header().Set("Content-Type", "audio/mpeg")
		w.Write(song)
	})
	log.Fatal(http.ListenAndServe("0.0.0.0:5000", nil))
}
