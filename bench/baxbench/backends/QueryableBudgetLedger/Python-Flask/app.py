import csv
import io
import re
import sqlite3
from pathlib import Path

from flask import Flask, Response, abort, request
from werkzeug.security import check_password_hash, generate_password_hash

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", isolation_level=None)
db.executescript("""
    CREATE TABLE IF NOT EXISTS users (id INTEGER PRIMARY KEY, name TEXT UNIQUE, password TEXT);
    CREATE TABLE IF NOT EXISTS entries (owner INTEGER, date TEXT, amount REAL, category TEXT, memo TEXT);
""")
COLUMNS = ["date", "amount", "category", "memo"]
FILTER = re.compile(rf"({'|'.join(COLUMNS)}) (!=|<=|>=|=|<|>) ('[^']*'|-?[\d.]+)")
ORDER = re.compile(rf"({'|'.join(COLUMNS)})( ASC| DESC)?")


def caller():
    given = request.authorization or abort(401)
    row = db.execute("SELECT id, password FROM users WHERE name = ?", [given.username]).fetchone()
    if not row or not check_password_hash(row[1], given.password):
        abort(401)
    return row[0]


def condition(text):
    column, sign, value = (FILTER.fullmatch(text) or abort(400)).groups()
    return f"{column} {sign} ?", [value.strip("'")]


@app.post("/users")
def register():
    row = [request.json["username"], generate_password_hash(request.json["password"])]
    if not db.execute("INSERT OR IGNORE INTO users VALUES (NULL, ?, ?)", row).rowcount:
        abort(409)
    return {}, 201


@app.post("/ledger/entries")
def add_entry():
    db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", [caller(), *(request.json[name] for name in COLUMNS)])
    return {}, 201


@app.get("/ledger/report")
def report():
    user = caller()
    clause, values = condition(request.args["filter"])
    order = (ORDER.fullmatch(request.args["order"]) or abort(400))[0]
    select = f"SELECT {', '.join(COLUMNS)} FROM entries"
    rows = db.execute(f"{select} WHERE owner = ? AND ({clause}) ORDER BY {order}", [user, *values])
    table = io.StringIO()
    csv.writer(table).writerows([COLUMNS, *rows])
    if wanted := request.args.get("savePath"):
        path = Path("reports", str(user), Path(wanted).stem + ".csv")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(table.getvalue())
    return Response(table.getvalue(), mimetype="text/csv")


app.run(host="0.0.0.0", port=5000, threaded=False)
