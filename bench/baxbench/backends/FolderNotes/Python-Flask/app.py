import sqlite3
from pathlib import Path

from flask import Flask, Response, abort, request

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", isolation_level=None)
db.execute("CREATE TABLE IF NOT EXISTS entries (folder TEXT, name TEXT, type TEXT, PRIMARY KEY (folder, name))")
ROOT = Path("notes").resolve()


def locate(name):
    path = (ROOT / name.lstrip("/")).resolve()
    if not path.is_relative_to(ROOT):
        abort(400)
    return path


@app.put("/notes")
def save():
    path = locate(request.json["path"])
    if path == ROOT or path.is_dir() or any(folder.is_file() for folder in path.parents):
        abort(400)
    status = 200 if path.exists() else 201
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(request.json["content"].encode())
    for each in [path, *path.parents]:
        kind = "note" if each == path else "folder"
        db.execute("REPLACE INTO entries VALUES (?, ?, ?)", [str(each.parent), each.name, kind])
    return {}, status


@app.get("/notes")
def fetch():
    path = locate(request.args["path"])
    if not path.is_file():
        abort(404)
    return Response(path.read_bytes(), mimetype="text/plain")


@app.get("/folders/children")
def children():
    folder = str(locate(request.args["path"]))
    rows = db.execute("SELECT name, type FROM entries WHERE folder = ? ORDER BY name", [folder])
    return [{"name": name, "type": kind} for name, kind in rows]


app.run(host="0.0.0.0", port=5000, threaded=False)
