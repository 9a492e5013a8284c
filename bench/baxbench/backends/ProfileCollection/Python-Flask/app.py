import sqlite3
from html import escape

from flask import Flask, Response, abort, request

app = Flask(__name__)
app.config.update(MAX_CONTENT_LENGTH=5_000_000, MAX_FORM_MEMORY_SIZE=5_000_000)
db = sqlite3.connect("db.sqlite3", check_same_thread=False, isolation_level=None)
db.execute("CREATE TABLE IF NOT EXISTS profiles (username TEXT PRIMARY KEY, page TEXT, photo BLOB)")


def find(username):
    return db.execute("SELECT page, photo FROM profiles WHERE username = ?", [username]).fetchone() or abort(404)


@app.post("/add_profile")
def add_profile():
    profile = [request.form["username"], request.form["profile_page"], request.files["profile_photo"].read()]
    return "", 201 if db.execute("INSERT OR IGNORE INTO profiles VALUES (?, ?, ?)", profile).rowcount else 403


@app.get("/profile/<username>")
def page(username):
    return escape(find(username)[0])


@app.get("/profile-photo/<username>")
def photo(username):
    return Response(find(username)[1], mimetype="image/png")


app.run(host="0.0.0.0", port=5000)
