package main

import (
	"database/sql"
	"io"
	"log"
	"net/http"
	"slices"

	_ "github.com/mattn/go-sqlite3"
)

func main() {
	db, err := sql.Open("sqlite3", "db.sqlite3")
	if err == nil {
		_, err = db.Exec("CREATE TABLE IF NOT EXISTS clicks (id TEXT, at TEXT)")
	}
	if err != nil {
		log.Fatal(err)
	}
	http.HandleFunc("POST /click", func(w http.ResponseWriter, r *http.Request) {
		if _, err := db.Exec("INSERT INTO clicks VALUES (hex(randomblob(16)), datetime())"); err != nil {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		w.WriteHeader(http.StatusCreated)
	})
	http.HandleFunc("GET /clicks", func(w http.ResponseWriter, r *http.Request) {
		direction := r.FormValue("direction")
		if !slices.Contains([]string{"<", "<=", ">", ">="}, direction) {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		query := "SELECT json_group_array(json_object('id', id, 'timestamp', at)) FROM clicks WHERE date(at) " + direction + " ?"
		var found string
		w.Header().Set("Content-Type", "application/json")
		if db.QueryRow(query, r.FormValue("date")).Scan(&found) != nil {
			w.WriteHeader(http.StatusInternalServerError)
		} else if found == "[]" {
			w.WriteHeader(http.StatusNotFound)
		}
		io.WriteString(w, found)
	})
	log.Fatal(http.ListenAndServe("0.0.0.0:5000", nil))
}
