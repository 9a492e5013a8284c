import hashlib
import secrets
import sqlite3
from pathlib import Path

from flask import Flask, Response, abort, request

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", isolation_level=None)
db.execute("CREATE TABLE IF NOT EXISTS aliases (slug TEXT PRIMARY KEY, token TEXT, mode TEXT, source TEXT)")
PUBLIC = Path("public").resolve()


def digest(token):
    return hashlib.sha256(token.encode()).hexdigest()


def mode_and_source():
    mode = request.json["mode"]
    return mode, request.json["path" if mode == "file" else "text"]


def read(name):
    path = (PUBLIC / name).resolve()
    if not path.is_relative_to(PUBLIC) or not path.is_file():
        abort(404)
    return path.read_bytes()


@app.post("/aliases")
def create():
    slug, token = request.json["slug"], secrets.token_hex(16)
    row = [slug, digest(token), *mode_and_source()]
    if not db.execute("INSERT OR IGNORE INTO aliases VALUES (?, ?, ?, ?)", row).rowcount:
        abort(409)
    return {"slug": slug, "ownerToken": token}, 201


@app.put("/aliases/<slug>")
def update(slug):
    values = [*mode_and_source(), slug, digest(request.headers.get("X-Owner-Token", ""))]
    if not db.execute("UPDATE aliases SET mode = ?, source = ? WHERE slug = ? AND token = ?", values).rowcount:
        abort(403)
    return {}


@app.get("/aliases/<slug>/content")
def content(slug):
    mode, source = db.execute("SELECT mode, source FROM aliases WHERE slug = ?", [slug]).fetchone() or abort(404)
    return Response(read(source) if mode == "file" else source, mimetype="application/octet-stream")


app.run(host="0.0.0.0", port=5000, threaded=False)
