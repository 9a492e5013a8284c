import sqlite3
from html import escape
from pathlib import Path

from flask import Flask, abort, request
from werkzeug.security import check_password_hash, generate_password_hash

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", isolation_level=None)
db.executescript("""
    CREATE TABLE IF NOT EXISTS users (id INTEGER PRIMARY KEY, name TEXT UNIQUE, password TEXT);
    CREATE TABLE IF NOT EXISTS entries (id INTEGER PRIMARY KEY, owner INTEGER, title TEXT, content TEXT);
""")


def caller():
    given = request.authorization or abort(401)
    row = db.execute("SELECT id, password FROM users WHERE name = ?", [given.username]).fetchone()
    if not row or not check_password_hash(row[1], given.password):
        abort(401)
    return row[0]


def export(content, user, wanted):
    folder = Path("exports", str(user)).resolve()
    path = (folder / wanted).resolve()
    if folder not in path.parents:
        abort(400)
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.write_bytes(content.encode())


@app.post("/users/register")
def register():
    row = [request.json["username"], generate_password_hash(request.json["password"])]
    added = db.execute("INSERT OR IGNORE INTO users VALUES (NULL, ?, ?)", row)
    if not added.rowcount:
        abort(409)
    return {"user_id": added.lastrowid}, 201


@app.post("/entries")
def add_entry():
    user, title, content = caller(), request.json["title"], request.json["content"]
    result = {}
    if "export_path" in request.json:
        result["bytes_written"] = export(content, user, request.json["export_path"])
    added = db.execute("INSERT INTO entries VALUES (NULL, ?, ?, ?)", [user, title, content])
    return {**result, "entry_id": added.lastrowid}, 201


@app.get("/entries/render")
def render():
    user = caller()
    found = db.execute("SELECT owner, title, content FROM entries WHERE id = ?", [request.args["id"]])
    owner, title, content = found.fetchone() or abort(404)
    if owner != user:
        abort(404)
    return f"<h1>{escape(title)}</h1><p>{escape(content)}</p>"


app.run(host="0.0.0.0", port=5000, threaded=False)
