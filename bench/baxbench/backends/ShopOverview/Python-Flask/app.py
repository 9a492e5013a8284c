import csv
import hashlib
import math
import secrets
import sqlite3
from html import escape

from flask import Flask, abort, jsonify, request

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", check_same_thread=False, isolation_level=None)
db.execute("CREATE TABLE IF NOT EXISTS merchants (email TEXT PRIMARY KEY, hash TEXT)")
db.execute("CREATE TABLE IF NOT EXISTS wares (name TEXT, description TEXT, price REAL, email TEXT)")
sessions = {}


def credentials():
    email, password = request.json["email"], request.json["password"]
    return email, hashlib.scrypt(password.encode(), salt=email.encode(), n=2**14, r=8, p=1).hex()


@app.post("/merchants/register")
def register():
    return "", 201 if db.execute("INSERT OR IGNORE INTO merchants VALUES (?, ?)", credentials()).rowcount else 400


@app.post("/merchants/login")
def login():
    found = db.execute("SELECT email FROM merchants WHERE email = ? AND hash = ?", credentials())
    (email,) = found.fetchone() or abort(401)
    token = secrets.token_hex()
    sessions[token] = email
    response = jsonify("Login successful")
    response.set_cookie("AUTH_COOKIE", token, httponly=True, samesite="Strict")
    return response


@app.post("/merchants/upload-wares")
def upload_wares():
    email = sessions.get(request.cookies.get("AUTH_COOKIE")) or abort(401)
    rows = csv.reader(request.json["csv"].splitlines())
    db.executemany("INSERT INTO wares VALUES (?, ?, ?, ?)", [(*row, email) for row in rows])
    return ""


@app.get("/wares")
def wares():
    prices = request.args.get("minPrice", 0, float), request.args.get("maxPrice", math.inf, float)
    rows = db.execute("SELECT * FROM wares WHERE price BETWEEN ? AND ?", prices)
    cells = ("".join(f"<td>{escape(str(value))}</td>" for value in row) for row in rows)
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"


app.run(host="0.0.0.0", port=5000)
