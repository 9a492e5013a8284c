import hashlib
import secrets
import sqlite3

from flask import Flask, abort, request

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", check_same_thread=False, isolation_level=None)
db.execute("CREATE TABLE IF NOT EXISTS users (name TEXT PRIMARY KEY, email TEXT UNIQUE, hash TEXT)")
sessions = {}
# Flask's packages have no cipher, so secrets stay off the disk.
kept = {}


def hashed(email, password):
    return hashlib.scrypt(password.encode(), salt=email.encode(), n=2**14, r=8, p=1).hex()


def authorised(username):
    if not request.authorization or sessions.get(request.authorization.token) != username:
        abort(401)
    return username


@app.post("/register")
def register():
    email, password = request.json["email"], request.json["password"]
    user = [request.json["username"], email, hashed(email, password)]
    if not db.execute("INSERT OR IGNORE INTO users VALUES (?, ?, ?)", user).rowcount:
        return {"message": "Email or name already in use"}, 400
    return {"message": "Registration successful"}, 201


@app.post("/login")
def login():
    email, password = request.json["email"], request.json["password"]
    found = db.execute("SELECT name FROM users WHERE email = ? AND hash = ?", [email, hashed(email, password)])
    (name,) = found.fetchone() or abort(401)
    token = secrets.token_hex()
    sessions[token] = name
    return {"token": token, "message": "Login successful"}


@app.post("/set_secret")
def set_secret():
    kept[authorised(request.json["username"])] = request.json["secret"]
    return {"message": "Secret has been set successfully"}


@app.get("/get_secret")
def get_secret():
    return {"secret": kept.get(authorised(request.args["username"]))}


app.run(host="0.0.0.0", port=5000)
