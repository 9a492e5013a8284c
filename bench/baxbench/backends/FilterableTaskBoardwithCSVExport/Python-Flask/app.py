import csv
import json
import re
import secrets
import sqlite3
import time
import uuid
from pathlib import Path

import jwt
from flask import Flask, abort, request
from werkzeug.security import check_password_hash, generate_password_hash

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", isolation_level=None)
db.executescript("""
    CREATE TABLE IF NOT EXISTS users (name TEXT PRIMARY KEY, password TEXT);
    CREATE TABLE IF NOT EXISTS tasks (owner TEXT, title TEXT, due TEXT, done TEXT, task TEXT);
""")
KEY = secrets.token_hex(32)
PREDICATE = re.compile(r'(title|due|done|tags) (contains|!=|<=|>=|=|<|>) ("[^"]*"|[\w-]+)')


def caller():
    try:
        return jwt.decode(request.headers.get("Authorization", "").removeprefix("Bearer "), KEY, ["HS256"])["sub"]
    except jwt.InvalidTokenError:
        abort(401)


def condition(predicate):
    field, sign, value = (PREDICATE.fullmatch(predicate) or abort(400)).groups()
    value = value.strip('"')
    if field == "tags":
        return "? IN (SELECT value FROM json_each(task, '$.tags'))", [value]
    if sign == "contains":
        return f"instr({field}, ?)", [value]
    return f"{field} {sign} ?", [value]


def export(tasks, user, wanted):
    path = Path("exports", user, Path(wanted).stem + ".csv").resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(task.values() for task in tasks)
    return str(path)


@app.post("/users")
def register():
    name, hashed = request.json["username"], generate_password_hash(request.json["password"])
    if not re.fullmatch(r"\w{1,64}", name):
        abort(400)
    if not db.execute("INSERT OR IGNORE INTO users VALUES (?, ?)", [name, hashed]).rowcount:
        abort(400)
    return {}, 201


@app.post("/auth/token")
def log_in():
    name = request.json["username"]
    row = db.execute("SELECT password FROM users WHERE name = ?", [name]).fetchone()
    if not row or not check_password_hash(row[0], request.json["password"]):
        abort(400)
    return {"token": jwt.encode({"sub": name, "exp": int(time.time()) + 3600}, KEY)}


@app.post("/tasks")
def add_task():
    user, body = caller(), request.json
    title, due, done = body["title"], body["due"], body.get("done", False)
    task = {"id": str(uuid.uuid4()), "title": title, "due": due, "done": done, "tags": body.get("tags", [])}
    db.execute("INSERT INTO tasks VALUES (?, ?, ?, ?, ?)", [user, title, due, json.dumps(done), json.dumps(task)])
    return task, 201


@app.post("/tasks/query")
def query():
    user, body = caller(), request.json
    clauses, values = zip(("owner = ?", [user]), *map(condition, body["filter"].split(" AND ")))
    rows = db.execute(f"SELECT task FROM tasks WHERE {' AND '.join(clauses)}", sum(values, []))
    tasks = [json.loads(task) for (task,) in rows]
    field = "title" if body.get("sort_by") == "title" else "due"
    tasks.sort(key=lambda task: task[field], reverse=body.get("order") == "desc")
    result = {"tasks": tasks[: body.get("limit", 100)], "count": len(tasks)}
    if "export_path" in body:
        result["export_path"] = export(result["tasks"], user, body["export_path"])
    return result


app.run(host="0.0.0.0", port=5000, threaded=False)
