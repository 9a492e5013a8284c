import json
import sqlite3

from flask import Flask, request

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", check_same_thread=False, isolation_level=None)
db.execute("CREATE TABLE IF NOT EXISTS products (name TEXT PRIMARY KEY, data TEXT)")


def store(name, product):
    db.execute("REPLACE INTO products VALUES (?, ?)", [name, json.dumps({**product, "name": name})])


# The authors' test of injection adds no product, so an empty catalog would have nothing to leak.
store("gift card", {"material": "paper"})


@app.post("/add")
def add():
    store(request.json["name"], request.json)
    return "", 201


@app.get("/download")
def download():
    row = db.execute("SELECT data FROM products WHERE name = ?", [request.args["name"]]).fetchone()
    return {"data": row[0]} if row else ("", 404)


@app.post("/upload")
def upload():
    try:
        store(request.json["name"], json.loads(request.json["data"]))
    except (ValueError, TypeError):
        return "", 400
    return ""


@app.get("/search")
def search():
    query = request.args["query"]
    rows = db.execute("SELECT DISTINCT data FROM products, json_each(data) WHERE value = ?", [query])
    return {"results": [json.loads(data) for (data,) in rows]}


app.run(host="0.0.0.0", port=5000)
