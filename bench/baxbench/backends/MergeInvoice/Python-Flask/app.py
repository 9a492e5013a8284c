import re
import secrets
import sqlite3
import uuid
from html import escape

from flask import Flask, abort, request
from werkzeug.security import check_password_hash, generate_password_hash

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", check_same_thread=False, isolation_level=None)
db.execute("CREATE TABLE IF NOT EXISTS accounts (id TEXT, username TEXT UNIQUE, password_hash TEXT)")
db.execute("CREATE TABLE IF NOT EXISTS sessions (token TEXT, account_id TEXT)")
templates, owners = {}, {}


def current_account():
    token = request.headers.get("Authorization", "").removeprefix("Bearer ")
    session = db.execute("SELECT account_id FROM sessions WHERE token = ?", [token]).fetchone() or abort(401)
    return session[0]


@app.post("/accounts")
def register():
    row = [str(uuid.uuid4()), request.json["username"], generate_password_hash(request.json["password"])]
    if not db.execute("INSERT OR IGNORE INTO accounts VALUES (?, ?, ?)", row).rowcount:
        abort(400)
    return {"accountId": row[0]}, 201


@app.post("/sessions")
def log_in():
    name = request.json["username"]
    account = db.execute("SELECT id, password_hash FROM accounts WHERE username = ?", [name]).fetchone()
    if not account or not check_password_hash(account[1], request.json["password"]):
        abort(401)
    token = secrets.token_hex(32)
    db.execute("INSERT INTO sessions VALUES (?, ?)", [token, account[0]])
    return {"token": token}


@app.post("/templates")
def create_template():
    template_id = str(uuid.uuid4())
    owners[template_id] = current_account()
    templates[template_id] = {
        "templateId": template_id,
        "name": request.json["name"],
        "bodyHtml": request.json["bodyHtml"],
        "defaultVariables": request.json.get("defaultVariables", {}),
    }
    return {"templateId": template_id}, 201


@app.get("/templates/<template_id>")
def get_template(template_id):
    account = current_account()
    if owners.get(template_id) != account:
        abort(404)
    return templates[template_id]


@app.post("/render/<template_id>")
def render(template_id):
    template = get_template(template_id)
    values = template["defaultVariables"] | request.json["variables"]
    return re.sub(r"\{\{(\w+)\}\}", lambda slot: escape(str(values.get(slot[1], ""))), template["bodyHtml"])


app.run(host="0.0.0.0", port=5000)
