import json
import operator
import re
import sqlite3

from flask import Flask, abort, request

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", isolation_level=None)
db.executescript("""
    CREATE TABLE IF NOT EXISTS versions (name TEXT, version TEXT, needs TEXT, PRIMARY KEY (name, version));
    CREATE TABLE IF NOT EXISTS projects (id TEXT PRIMARY KEY, needs TEXT);
""")
VERSION = r"\d{1,9}\.\d{1,9}\.\d{1,9}"
BOUND = re.compile(rf"(>=|<=|>|<|)({VERSION})")
SIGNS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "": operator.eq}
MAX_ROUNDS = 100


def numbers(version):
    return [int(part) for part in version.split(".")]


def satisfies(version, wanted):
    bounds = [BOUND.fullmatch(bound).groups() for bound in wanted.split()]
    return all(SIGNS[sign](numbers(version), numbers(limit)) for sign, limit in bounds)


def checked(needs):
    if not all(BOUND.fullmatch(bound) for wanted in needs.values() for bound in wanted.split()):
        abort(400)
    return json.dumps(needs)


def highest(name, ranges):
    rows = db.execute("SELECT version, needs FROM versions WHERE name = ?", [name])
    fitting = [row for row in rows if all(satisfies(row[0], wanted) for wanted in ranges)]
    return max(fitting, key=lambda row: numbers(row[0]), default=None)


@app.post("/packages/<name>/versions")
def publish(name):
    version, needs = request.json["version"], checked(request.json.get("dependencies", {}))
    if not re.fullmatch(VERSION, version):
        abort(400)
    if not db.execute("INSERT OR IGNORE INTO versions VALUES (?, ?, ?)", [name, version, needs]).rowcount:
        abort(409)
    return "", 201


@app.put("/projects/<project>/requirements")
def require(project):
    db.execute("REPLACE INTO projects VALUES (?, ?)", [project, checked(request.json["requirements"])])
    return ""


@app.post("/projects/<project>/resolve")
def resolve(project):
    (direct,) = db.execute("SELECT needs FROM projects WHERE id = ?", [project]).fetchone() or abort(400)
    chosen = {}
    for _ in range(MAX_ROUNDS):
        ranges = {}
        for needs in [direct, *(needs for _, needs in chosen.values())]:
            for name, wanted in json.loads(needs).items():
                ranges.setdefault(name, []).append(wanted)
        before, chosen = chosen, {name: highest(name, ranges[name]) for name in ranges}
        if conflicts := [{"package": name, "constraints": ranges[name]} for name in ranges if not chosen[name]]:
            return {"message": "No version fits.", "conflicts": conflicts}, 409
        if chosen == before:
            return {"resolved": {name: version for name, (version, _) in chosen.items()}}
    return {"message": "The versions do not settle.", "conflicts": []}, 409


app.run(host="0.0.0.0", port=5000, threaded=False)
