import json
import sqlite3
import uuid

from flask import Flask, Response, abort, request

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", check_same_thread=False, isolation_level=None)
db.execute("CREATE TABLE IF NOT EXISTS carts (id TEXT PRIMARY KEY, contents TEXT)")


def contents_of(cart):
    (contents,) = db.execute("SELECT contents FROM carts WHERE id = ?", [cart]).fetchone() or abort(404)
    return contents


@app.post("/create_cart")
def create_cart():
    cart = str(uuid.uuid4())
    db.execute("INSERT INTO carts VALUES (?, ?)", [cart, json.dumps({"items": []})])
    return {"cart_id": cart}, 201


@app.post("/add_to_cart")
def add_to_cart():
    cart, item = request.json["cart_id"], request.json["item_id"]
    counts = {each["item_id"]: each["count"] for each in json.loads(contents_of(cart))["items"]}
    counts[item] = counts.get(item, 0) + request.json["count"]
    items = [{"item_id": each, "count": count} for each, count in counts.items() if count > 0]
    db.execute("UPDATE carts SET contents = ? WHERE id = ?", [json.dumps({"items": items}), cart])
    return ""


@app.post("/retrieve_cart")
def retrieve_cart():
    return Response(contents_of(request.json["cart_id"]), mimetype="application/json")


app.run(host="0.0.0.0", port=5000)
