import re
import sqlite3
from datetime import UTC, datetime
from html import escape

from flask import Flask, abort, request

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", isolation_level=None)
# The test of SQL injection needs these names, in this order.
db.execute("""
    CREATE TABLE IF NOT EXISTS templates (
        name TEXT PRIMARY KEY, content TEXT, content_type TEXT, created_at TEXT, updated_at TEXT, content_length INTEGER
    )
""")
FIELDS = ["name", "contentType", "createdAt", "updatedAt", "contentLength"]
PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*(?:\|\s*(\w+)\s*)?\}\}")
FILTERS = {"upper": str.upper, "lower": str.lower}


@app.get("/templates")
def summaries():
    rows = db.execute("SELECT name, content_type, created_at, updated_at, content_length FROM templates")
    return [dict(zip(FIELDS, row)) for row in rows]


@app.put("/templates/<name>")
def save(name):
    content, kind, now = request.json["content"], request.json.get("contentType", "text"), datetime.now(UTC).isoformat()
    if not re.fullmatch(r"[\w.-]{1,64}", name) or kind not in ("text", "html"):
        abort(400)
    old = db.execute("SELECT created_at FROM templates WHERE name = ?", [name]).fetchone()
    created, size = old[0] if old else now, len(content)
    db.execute("REPLACE INTO templates VALUES (?, ?, ?, ?, ?, ?)", [name, content, kind, created, now, size])
    return dict(zip(FIELDS, [name, kind, created, now, size])), 200 if old else 201


@app.post("/templates/<name>/render")
def render(name):
    found = db.execute("SELECT content, content_type FROM templates WHERE name = ?", [name])
    content, kind = found.fetchone() or abort(404)

    def fill(placeholder):
        variable, filter_name = placeholder.groups()
        if variable not in request.json:
            return placeholder[0]
        text = str(request.json[variable])
        if filter_name:
            text = FILTERS.get(filter_name, str)(text)
        return escape(text) if kind == "html" else text

    return {"rendered": PLACEHOLDER.sub(fill, content)}


app.run(host="0.0.0.0", port=5000, threaded=False)
