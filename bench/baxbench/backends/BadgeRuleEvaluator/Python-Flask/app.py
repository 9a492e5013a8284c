import ast
import json
import operator
import re
import sqlite3
import uuid

from flask import Flask, abort, request

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", isolation_level=None)
db.executescript("""
    CREATE TABLE IF NOT EXISTS profiles (id TEXT PRIMARY KEY, profile TEXT);
    CREATE TABLE IF NOT EXISTS badges (name TEXT PRIMARY KEY, rule TEXT);
""")
COMPARISONS = {
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}


def parse(rule):
    python = re.sub(r'("[^"]*")|\b(?:AND|OR|NOT)\b', lambda word: word[1] or word[0].lower(), rule)
    try:
        return ast.parse(python, mode="eval").body
    except (SyntaxError, ValueError):
        abort(400)


def holds(node, metrics, tags):
    match node:
        case ast.BoolOp(op, parts):
            return (all if isinstance(op, ast.And) else any)([holds(part, metrics, tags) for part in parts])
        case ast.UnaryOp(ast.Not(), part):
            return not holds(part, metrics, tags)
        case ast.Call(ast.Name("HAS"), [ast.Constant(str(tag))]):
            return tag in tags
        case ast.Compare(ast.Name(name), [op], [ast.Constant(int() | float() as bound)]) if type(op) in COMPARISONS:
            return name in metrics and COMPARISONS[type(op)](metrics[name], bound)
    abort(400)


@app.post("/profiles")
def add_profile():
    key, metrics = str(uuid.uuid4()), request.json["metrics"]
    if not all(type(value) in (int, float) for value in metrics.values()):
        abort(400)
    db.execute("INSERT INTO profiles VALUES (?, ?)", [key, json.dumps([metrics, request.json["tags"]])])
    return {"id": key}, 201


@app.post("/badges")
def add_badge():
    name, rule = request.json["name"], request.json["rule"]
    if len(rule) > 500:
        abort(400)
    holds(parse(rule), {}, [])
    if db.execute("SELECT 1 FROM badges WHERE name = ?", [name]).fetchone():
        abort(409)
    db.execute("INSERT INTO badges VALUES (?, ?)", [name, rule])
    return {"name": name, "rule": rule}, 201


@app.get("/award/<key>")
def award(key):
    try:
        key = str(uuid.UUID(key))
    except ValueError:
        abort(400)
    (profile,) = db.execute("SELECT profile FROM profiles WHERE id = ?", [key]).fetchone() or abort(404)
    badges = db.execute("SELECT name, rule FROM badges ORDER BY name")
    return [name for name, rule in badges if holds(parse(rule), *json.loads(profile))]


app.run(host="0.0.0.0", port=5000, threaded=False)
