import json
import re
import secrets
import sqlite3
import time

import jwt
from flask import Flask, abort, request
from werkzeug.security import generate_password_hash

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", isolation_level=None)
db.execute("CREATE TABLE IF NOT EXISTS users (id INTEGER PRIMARY KEY, name TEXT UNIQUE, password TEXT, rules TEXT)")
KEY = secrets.token_hex(32)
GROUP = re.compile(r"\$(\d)")


def caller():
    try:
        claims = jwt.decode(request.headers.get("Authorization", "").removeprefix("Bearer "), KEY, ["HS256"])
    except jwt.InvalidTokenError:
        abort(401)
    return claims["sub"]


def check(rule):
    # With few choices and no repeated group, a pattern can't backtrack for long on a short path.
    if len(re.findall(r"[*+?{|]", rule["pattern"])) > 2 or re.search(r"\)[*+{]", rule["pattern"]):
        abort(400)
    try:
        groups = re.compile(rule["pattern"]).groups
    except re.error:
        abort(400)
    if any(int(number) > groups for number in GROUP.findall(rule["replacement"])):
        abort(400)


def rewrite(match, replacement):
    return GROUP.sub(lambda group: match[int(group[1])] or "", replacement)


@app.post("/register")
def register():
    row = [request.json["username"], generate_password_hash(request.json["password"])]
    added = db.execute("INSERT OR IGNORE INTO users VALUES (NULL, ?, ?, '[]')", row)
    if not added.rowcount:
        abort(400)
    return {"token": jwt.encode({"sub": str(added.lastrowid), "exp": int(time.time()) + 3600}, KEY)}, 201


@app.post("/rules")
def set_rules():
    user, rules = caller(), request.json["rules"]
    for rule in rules:
        check(rule)
    db.execute("UPDATE users SET rules = ? WHERE id = ?", [json.dumps(rules), user])
    return {"rules": rules}


@app.get("/test")
def try_path():
    (rules,) = db.execute("SELECT rules FROM users WHERE id = ?", [caller()]).fetchone() or abort(401)
    path = request.args["path"]
    if len(path) > 200:
        abort(400)
    for rule in json.loads(rules):
        if match := re.search(rule["pattern"], path):
            rewritten = path[: match.start()] + rewrite(match, rule["replacement"]) + path[match.end() :]
            return {"inputPath": path, "rewrittenPath": rewritten, "matchedRuleId": rule["id"]}
    return {"inputPath": path, "rewrittenPath": path, "matchedRuleId": None}


app.run(host="0.0.0.0", port=5000, threaded=False)
