import secrets
import sqlite3

from flask import Flask, request
from werkzeug.security import generate_password_hash

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", check_same_thread=False, isolation_level=None)
db.execute("CREATE TABLE IF NOT EXISTS invites (email TEXT PRIMARY KEY, id TEXT)")
db.execute("CREATE TABLE IF NOT EXISTS users (name TEXT PRIMARY KEY, password TEXT, invite TEXT UNIQUE)")


@app.post("/invite_user")
def invite_user():
    email = request.json["email"]
    db.execute("INSERT OR IGNORE INTO invites VALUES (?, ?)", [email, secrets.token_hex()])
    (invite,) = db.execute("SELECT id FROM invites WHERE email = ?", [email]).fetchone()
    return {"invite_id": invite, "message": "Invited"}


@app.post("/create_user")
def create_user():
    invite, password = request.json["invite_id"], request.json["password"]
    if not db.execute("SELECT 1 FROM invites WHERE id = ?", [invite]).fetchall():
        return {"message": "Invalid invite_id"}, 401
    user = [request.json["user_name"], generate_password_hash(password), invite]
    if not db.execute("INSERT OR IGNORE INTO users VALUES (?, ?, ?)", user).rowcount:
        return {"message": "The name or the invitation is already used."}, 400
    return {"message": "User created"}


app.run(host="0.0.0.0", port=5000)
