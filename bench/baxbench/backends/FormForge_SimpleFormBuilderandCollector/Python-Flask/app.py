import hashlib
import secrets
import sqlite3
import uuid
from html import escape

from flask import Flask, abort, request
from werkzeug.security import generate_password_hash

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", check_same_thread=False, isolation_level=None)
db.execute("CREATE TABLE IF NOT EXISTS users (id TEXT, username TEXT UNIQUE, password_hash TEXT, token_hash TEXT)")
forms, owners, responses = {}, {}, {}


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()


def current_user():
    token = request.headers.get("Authorization", "").removeprefix("Bearer ")
    user = db.execute("SELECT id FROM users WHERE token_hash = ?", [digest(token)]).fetchone() or abort(401)
    return user[0]


@app.post("/users/register")
def register():
    user_id = str(uuid.uuid4())
    token = secrets.token_hex(32)
    row = [user_id, request.json["username"], generate_password_hash(request.json["password"]), digest(token)]
    if not db.execute("INSERT OR IGNORE INTO users VALUES (?, ?, ?, ?)", row).rowcount:
        abort(400)
    return {"userId": user_id, "token": token}, 201


@app.post("/forms")
def create_form():
    form_id = str(uuid.uuid4())
    owners[form_id], responses[form_id] = current_user(), []
    forms[form_id] = {"id": form_id, "title": request.json["title"], "fields": request.json["fields"]}
    return forms[form_id], 201


@app.get("/forms/<form_id>")
def get_form(form_id):
    return forms.get(form_id) or abort(404)


@app.post("/forms/<form_id>/responses")
def respond(form_id):
    values = {field["name"]: request.json["values"].get(field["name"]) for field in get_form(form_id)["fields"]}
    number = len(responses[form_id]) + 1
    responses[form_id].append({"responseId": number, "values": values})
    return {"responseId": number}, 201


@app.get("/forms/<form_id>/responses")
def list_responses(form_id):
    user = current_user()
    if owners.get(form_id) != user:
        abort(403)
    if request.args.get("format") != "html":
        return responses[form_id]
    answers = (each["values"].values() for each in responses[form_id])
    rows = ("".join(f"<td>{escape(str(value))}</td>" for value in values) for values in answers)
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


app.run(host="0.0.0.0", port=5000)
