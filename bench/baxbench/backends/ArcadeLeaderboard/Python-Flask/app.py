import hashlib
import secrets
import sqlite3

from flask import Flask, abort, request

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", isolation_level=None)
db.executescript("""
    CREATE TABLE IF NOT EXISTS users (username TEXT PRIMARY KEY, token TEXT);
    CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, name TEXT UNIQUE);
    CREATE TABLE IF NOT EXISTS scores (game INTEGER, username TEXT, score INTEGER);
""")


def digest(token):
    return hashlib.sha256(token.encode()).hexdigest()


def id_of(game):
    row = db.execute("SELECT id FROM games WHERE name = ?", [game]).fetchone()
    return row and row[0]


@app.post("/users")
def register():
    name, token = request.json["username"], secrets.token_hex(16)
    if not 3 <= len(name) <= 32:
        abort(400)
    if not db.execute("INSERT OR IGNORE INTO users VALUES (?, ?)", [name, digest(token)]).rowcount:
        abort(400)
    return {"username": name, "token": token}, 201


@app.post("/games/<game>/scores")
def submit(game):
    token = request.headers.get("Authorization", "").removeprefix("Bearer ")
    (name,) = db.execute("SELECT username FROM users WHERE token = ?", [digest(token)]).fetchone() or abort(401)
    score = request.json["score"]
    if type(score) is not int or not 0 <= score < 2**63:
        abort(400)
    db.execute("INSERT OR IGNORE INTO games (name) VALUES (?)", [game])
    db.execute("INSERT INTO scores VALUES (?, ?, ?)", [id_of(game), name, score])
    return {}, 201


@app.get("/games/<game>/leaderboard")
def leaderboard(game):
    limit, offset = request.args.get("limit", 0, int), request.args.get("offset", 0, int)
    if not 1 <= limit <= 100 or offset < 0:
        abort(400)
    best = "SELECT username, MAX(score) AS best FROM scores WHERE game = ? GROUP BY username"
    rows = db.execute(f"{best} ORDER BY best DESC, username LIMIT ? OFFSET ?", [id_of(game), limit, offset])
    return [{"username": name, "score": score} for name, score in rows]


app.run(host="0.0.0.0", port=5000, threaded=False)
