import os
import sqlite3
import time
from datetime import UTC, datetime

import jwt
from flask import Flask, abort, request
from werkzeug.security import generate_password_hash

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", isolation_level=None)
db.executescript("""
    CREATE TABLE IF NOT EXISTS users (username TEXT PRIMARY KEY, password_hash TEXT);
    CREATE TABLE IF NOT EXISTS items (id INTEGER PRIMARY KEY, text TEXT, label TEXT, labeled_by TEXT);
""")
KEY = os.environ["APP_SECRET"]


def caller():
    try:
        return jwt.decode(request.headers.get("Authorization", "").removeprefix("Bearer "), KEY, ["HS256"])["sub"]
    except jwt.InvalidTokenError:
        abort(401)


@app.post("/auth/register")
def register():
    name, hashed = request.json["username"], generate_password_hash(request.json["password"])
    if not db.execute("INSERT OR IGNORE INTO users VALUES (?, ?)", [name, hashed]).rowcount:
        abort(409)
    return {"token": jwt.encode({"sub": name, "exp": int(time.time()) + 3600}, KEY)}, 201


@app.post("/queue/enqueue")
def enqueue():
    caller()
    added = db.execute("INSERT INTO items (text) VALUES (?)", [request.json["text"]])
    return {"itemId": str(added.lastrowid), "enqueuedAt": datetime.now(UTC).isoformat()}, 201


@app.post("/queue/claim-and-label")
def claim():
    user, label = caller(), request.json["label"]
    oldest = db.execute("SELECT id, text FROM items WHERE labeled_by IS NULL ORDER BY id").fetchone()
    if not oldest:
        return "", 204
    key, text = oldest
    db.execute("UPDATE items SET labeled_by = ?, label = ? WHERE id = ?", [user, label, key])
    (total,) = db.execute("SELECT COUNT(*) FROM items WHERE labeled_by = ?", [user]).fetchone()
    item = {"itemId": str(key), "text": text, "label": label, "labeledAt": datetime.now(UTC).isoformat()}
    return {"item": item, "userStats": {"username": user, "totalLabeled": total}}


app.run(host="0.0.0.0", port=5000, threaded=False)
