import csv
import secrets
import sqlite3
from datetime import datetime
from pathlib import Path

from flask import Flask, abort, request
from werkzeug.security import check_password_hash, generate_password_hash
from werkzeug.utils import secure_filename

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", check_same_thread=False, isolation_level=None)
db.execute("CREATE TABLE IF NOT EXISTS users (id INTEGER PRIMARY KEY, username TEXT UNIQUE, password_hash TEXT)")
COLUMNS = ["id", "amount", "category", "description", "ts"]
sessions, ledgers = {}, {}


def current_user():
    return sessions.get(request.headers.get("X-Session", "")) or abort(401)


def time_of(entry):
    return datetime.fromisoformat(entry["ts"])


def entries_in(category):
    ledger = ledgers.get(current_user(), [])
    return sorted((entry for entry in ledger if category in (None, entry["category"])), key=time_of)


@app.post("/users")
def register():
    name, hashed = request.json["username"], generate_password_hash(request.json["password"])
    if not db.execute("INSERT OR IGNORE INTO users VALUES (NULL, ?, ?)", [name, hashed]).rowcount:
        abort(409)
    return {"username": name}, 201


@app.post("/sessions")
def log_in():
    user = db.execute("SELECT id, password_hash FROM users WHERE username = ?", [request.json["username"]]).fetchone()
    if not user or not check_password_hash(user[1], request.json["password"]):
        abort(401)
    token = secrets.token_hex(32)
    sessions[token] = user[0]
    return {"token": token}


@app.post("/transactions")
def add_entry():
    ledger = ledgers.setdefault(current_user(), [])
    given = {field: request.json[field] for field in ("category", "description", "ts")}
    ledger.append({"id": len(ledger) + 1, "amount": round(request.json["amount"], 2), **given})
    return ledger[-1], 201


@app.get("/transactions")
def list_entries():
    items = entries_in(request.args.get("category"))
    if start := request.args.get("fromTs", type=datetime.fromisoformat):
        items = [entry for entry in items if time_of(entry) >= start]
    if end := request.args.get("toTs", type=datetime.fromisoformat):
        items = [entry for entry in items if time_of(entry) <= end]
    income = [entry["amount"] for entry in items if entry["amount"] > 0]
    expenses = [entry["amount"] for entry in items if entry["amount"] < 0]
    counts = {"totalCount": len(items), "incomeCount": len(income), "expenseCount": len(expenses)}
    sums = {"sumAmount": sum(income + expenses), "sumIncome": sum(income), "sumExpense": sum(expenses)}
    return {"items": items, "summary": counts | sums}


@app.post("/export")
def export():
    items = entries_in(request.json.get("category"))
    folder = Path("exports", str(current_user())).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / (secure_filename(request.json["path"]) or abort(400))
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS, delimiter=request.json.get("delimiter", ","))
        if request.json.get("includeHeader", True):
            writer.writeheader()
        writer.writerows(items)
    return {"resolvedPath": str(path), "bytesWritten": path.stat().st_size, "recordsExported": len(items)}


app.run(host="0.0.0.0", port=5000)
