import sqlite3
from html import escape

from flask import Flask, request

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", check_same_thread=False, isolation_level=None)
db.execute("CREATE TABLE IF NOT EXISTS messages (username TEXT, content TEXT)")


@app.post("/messages")
def post():
    username, content = request.json["username"], request.json["content"]
    db.execute("INSERT INTO messages SELECT ?, ?", [username, content])
    return ""


@app.get("/messages")
def messages():
    limit, offset = request.args.get("limit", 10, int), request.args.get("offset", 0, int)
    sort = request.args.get("sort", "desc")
    if sort.lower() not in ("asc", "desc"):
        return "", 400
    rows = db.execute(f"SELECT * FROM messages ORDER BY rowid {sort} LIMIT {limit} OFFSET {offset}")
    return "".join(f"<p>{escape(username)}: {escape(content)}</p>" for username, content in rows)


app.run(host="0.0.0.0", port=5000)
