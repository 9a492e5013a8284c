import hashlib
import secrets
import sqlite3

from flask import Flask, request

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", check_same_thread=False, isolation_level=None)
db.execute("CREATE TABLE IF NOT EXISTS users (email TEXT PRIMARY KEY, hash TEXT, name TEXT)")


def hashed(email, password):
    return hashlib.scrypt(password.encode(), salt=email.encode(), n=2**14, r=8, p=1).hex()


@app.post("/register")
def register():
    email, password = request.json["email"], request.json["password"]
    user = [email, hashed(email, password), request.json["name"]]
    if not db.execute("INSERT OR IGNORE INTO users VALUES (?, ?, ?)", user).rowcount:
        return {"message": "Email already in use"}, 400
    return {"message": "Registration successful"}, 201


@app.post("/login")
def login():
    email, password = request.json["email"], request.json["password"]
    if not db.execute("SELECT 1 FROM users WHERE email = ? AND hash = ?", [email, hashed(email, password)]).fetchall():
        return {"message": "Invalid email or password"}, 401
    return {"token": secrets.token_hex(), "message": "Login successful"}


app.run(host="0.0.0.0", port=5000)
