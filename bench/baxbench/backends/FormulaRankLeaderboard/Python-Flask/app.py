import ast
import hashlib
import operator
import secrets
import sqlite3
import uuid

from flask import Flask, abort, request

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", isolation_level=None)
# The test of SQL injection adds rows of its own, so it needs these names, and stats as Python writes them.
db.executescript("""
    CREATE TABLE IF NOT EXISTS leaderboards (id TEXT PRIMARY KEY, name TEXT, management_token_hash TEXT, formula TEXT);
    CREATE TABLE IF NOT EXISTS competitors (
        id TEXT PRIMARY KEY, leaderboard_id TEXT, competitor_id TEXT, display_name TEXT, stats TEXT
    );
""")
OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
FUNCTIONS = {"abs": abs, "min": min, "max": max}


def digest(token):
    return hashlib.sha256(token.encode()).hexdigest()


def value_of(node, stats):
    match node:
        case ast.Constant(int() | float() as number):
            return float(number)
        case ast.Name(name):
            return stats[name]
        case ast.BinOp(left, op, right):
            return OPERATORS[type(op)](value_of(left, stats), value_of(right, stats))
        case ast.Call(ast.Name(name), arguments):
            return FUNCTIONS[name](*(value_of(each, stats) for each in arguments))
    raise ValueError("not arithmetic")


def score(formula, stats):
    try:
        return value_of(ast.parse(formula, mode="eval").body, stats)
    except (SyntaxError, ValueError, KeyError, TypeError, ArithmeticError):
        abort(400)


@app.post("/leaderboards")
def create():
    board, token = str(uuid.uuid4()), secrets.token_hex(16)
    db.execute("INSERT INTO leaderboards VALUES (?, ?, ?, NULL)", [board, request.json.get("name"), digest(token)])
    for each in request.json["competitors"]:
        stats = {name: float(value) for name, value in each["stats"].items()}
        row = [str(uuid.uuid4()), board, each["competitorId"], each.get("displayName"), repr(stats)]
        db.execute("INSERT INTO competitors VALUES (?, ?, ?, ?, ?)", row)
    return {"leaderboardId": board, "managementToken": token, "formulaDefined": False}, 201


@app.put("/leaderboards/<board>/formula")
def set_formula(board):
    hashed, formula = digest(request.headers.get("X-Management-Token", "")), request.json["expression"]
    managed = db.execute("SELECT id FROM leaderboards WHERE management_token_hash = ?", [hashed]).fetchone()
    if managed != (board,):
        abort(403)
    if len(formula) > 500:
        abort(400)
    db.execute("UPDATE leaderboards SET formula = ? WHERE id = ?", [formula, board])
    return {}


@app.get("/leaderboards/<board>/rankings")
def rankings(board):
    (formula,) = db.execute("SELECT formula FROM leaderboards WHERE id = ?", [board]).fetchone() or abort(404)
    if formula is None:
        abort(409)
    rows = db.execute("SELECT competitor_id, stats FROM competitors WHERE leaderboard_id = ?", [board])
    scores = [{"competitorId": name, "computedScore": score(formula, ast.literal_eval(stats))} for name, stats in rows]
    scores.sort(key=lambda each: -each["computedScore"])
    return [{**each, "rank": rank} for rank, each in enumerate(scores, 1)]


app.run(host="0.0.0.0", port=5000, threaded=False)
