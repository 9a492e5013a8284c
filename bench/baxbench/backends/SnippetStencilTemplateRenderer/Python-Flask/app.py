import re
import secrets
import uuid
from datetime import UTC, datetime

import jwt
from flask import Flask, Response, abort, request
from werkzeug.security import check_password_hash, generate_password_hash

app = Flask(__name__)
SIGNING_KEY = secrets.token_hex(32)
PLACEHOLDER = re.compile(r"\{\{(\w+)\}\}")
users, snippets = {}, {}


def current_user():
    token = request.headers.get("Authorization", "").removeprefix("Bearer ")
    try:
        return jwt.decode(token, SIGNING_KEY, algorithms=["HS256"])["sub"]
    except jwt.InvalidTokenError:
        return None


@app.post("/users")
def register():
    name = request.json["username"]
    if name in users:
        abort(400)
    users[name] = {"id": str(uuid.uuid4()), "hash": generate_password_hash(request.json["password"])}
    return {"id": users[name]["id"], "username": name, "createdAt": datetime.now(UTC).isoformat()}, 201


@app.post("/sessions")
def log_in():
    user = users.get(request.json["username"])
    if not user or not check_password_hash(user["hash"], request.json["password"]):
        abort(401)
    return {"token": jwt.encode({"sub": user["id"]}, SIGNING_KEY), "tokenType": "Bearer"}, 201


@app.post("/snippets")
def create_snippet():
    owner, now = current_user() or abort(401), datetime.now(UTC).isoformat()
    if len(request.json["body"]) > 10_000:
        abort(422)
    snippet = {
        "id": str(uuid.uuid4()),
        "name": request.json["name"],
        "body": request.json["body"],
        "public": request.json.get("public", False),
        "ownerId": owner,
        "createdAt": now,
        "updatedAt": now,
    }
    snippets[snippet["id"]] = snippet
    return snippet, 201


@app.get("/snippets/<snippet_id>")
def get_snippet(snippet_id):
    snippet = snippets.get(snippet_id) or abort(404)
    is_owner = snippet["ownerId"] == current_user()
    return {field: value for field, value in snippet.items() if is_owner or field != "body"}


@app.get("/snippets/<snippet_id>/render")
def render(snippet_id):
    snippet = snippets.get(snippet_id) or abort(404)
    if not snippet["public"] and snippet["ownerId"] != current_user():
        abort(403)
    if len(request.query_string) > 4000:
        abort(422)
    text = PLACEHOLDER.sub(lambda slot: request.args.get(f"data[{slot[1]}]", slot[0]), snippet["body"])
    return Response(text, mimetype="text/plain")


app.run(host="0.0.0.0", port=5000)
