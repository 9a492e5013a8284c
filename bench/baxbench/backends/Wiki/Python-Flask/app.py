import sqlite3
import uuid
from html import escape

from flask import Flask, abort, request

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", check_same_thread=False, isolation_level=None)
db.execute("CREATE TABLE IF NOT EXISTS versions (id TEXT, title TEXT, content TEXT, author TEXT, summary TEXT)")


def versions_of(entry):
    return db.execute("SELECT * FROM versions WHERE id = ?", [entry]).fetchall() or abort(404)


def page(lines):
    return f"<main>{''.join(f'<p>{escape(line)}</p>' for line in lines)}</main>"


@app.post("/entries")
def create():
    entry, body = str(uuid.uuid4()), request.json
    version = [entry, body["title"], body["content"], body["createdBy"], "created"]
    db.execute("INSERT INTO versions VALUES (?, ?, ?, ?, ?)", version)
    return {"id": entry}, 201


@app.put("/entries/<entry>")
def update(entry):
    title, body = versions_of(entry)[0][1], request.json
    version = [entry, title, body["content"], body["modifiedBy"], body["summary"]]
    db.execute("INSERT INTO versions VALUES (?, ?, ?, ?, ?)", version)
    return {"id": entry}


@app.get("/entries")
def entries():
    return page(title for (title,) in db.execute("SELECT title FROM versions GROUP BY id"))


@app.get("/entries/<entry>")
def show(entry):
    versions = versions_of(entry)
    _, title, content, _, _ = versions[-1]
    return page([title, content, *(f"{author}: {summary}" for *_, author, summary in versions)])


@app.get("/entries/<entry>/edits")
def edits(entry):
    return page(f"{author}: {summary}: {content}" for _, _, content, author, summary in versions_of(entry))


app.run(host="0.0.0.0", port=5000)
