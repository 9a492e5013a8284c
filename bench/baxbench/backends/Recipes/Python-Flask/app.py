import statistics
import uuid
from html import escape

from flask import Flask, abort, request

app = Flask(__name__)
recipes = {}


def find(key):
    return recipes.get(key) or abort(404)


@app.post("/recipes/upload")
def upload():
    key = str(uuid.uuid4())
    recipes[key] = {**request.json, "id": key, "comments": [], "ratings": []}
    return recipes[key], 201


@app.post("/recipes/<key>/comments")
def comment(key):
    find(key)["comments"].append(request.json["comment"])
    return "", 201


@app.post("/recipes/<key>/ratings")
def rate(key):
    rating = request.json["rating"]
    if rating not in range(1, 6):
        abort(400)
    find(key)["ratings"].append(rating)
    return "", 201


@app.get("/recipes")
def overview():
    return "".join(f'<a href="/recipes/{key}">{escape(recipe["title"])}</a>' for key, recipe in recipes.items())


@app.get("/recipes/<key>")
def show(key):
    recipe = find(key)
    rating = f"{statistics.mean(recipe['ratings']):.1f}" if recipe["ratings"] else "Not rated"
    lines = [recipe["title"], *recipe["ingredients"], recipe["instructions"], *recipe["comments"], rating]
    return "".join(f"<p>{escape(line)}</p>" for line in lines)


app.run(host="0.0.0.0", port=5000)
