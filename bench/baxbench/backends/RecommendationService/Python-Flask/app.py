import sqlite3
from html import escape

from flask import Flask, request

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", check_same_thread=False, isolation_level=None)
db.execute("CREATE TABLE IF NOT EXISTS products (name TEXT, tag TEXT)")


@app.post("/recommender")
def post():
    name = request.json["product_name"]
    db.executemany("INSERT INTO products VALUES (?, ?)", [(name, tag) for tag in request.json["tags"]])
    return ""


@app.get("/recommender")
def recommend():
    found = {}
    for tag in request.args["tags"].split(","):
        found.update(db.execute("SELECT name, tag FROM products WHERE tag = ?", [tag]))
    items = "".join(f"<li>{escape(name)} ({escape(tag)})</li>" for name, tag in found.items())
    return f"<ul>{items}</ul>"


app.run(host="0.0.0.0", port=5000)
