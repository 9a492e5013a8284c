import hashlib
import secrets
import sqlite3
import uuid

from flask import Flask, abort, request

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", isolation_level=None)
db.executescript("""
    CREATE TABLE IF NOT EXISTS spools (id TEXT PRIMARY KEY, submit_key TEXT, fetch_key TEXT, last_job INTEGER);
    CREATE TABLE IF NOT EXISTS jobs (spool TEXT, id INTEGER, text TEXT, title TEXT);
""")


def digest(key):
    return hashlib.sha256(key.encode()).hexdigest()


def authorize(spool, column, header):
    key = digest(request.headers.get(header, ""))
    if not db.execute(f"SELECT 1 FROM spools WHERE id = ? AND {column} = ?", [spool, key]).fetchone():
        abort(401)


@app.post("/spools")
def create():
    spool, submit_key, fetch_key = str(uuid.uuid4()), secrets.token_hex(16), secrets.token_hex(16)
    db.execute("INSERT INTO spools VALUES (?, ?, ?, 0)", [spool, digest(submit_key), digest(fetch_key)])
    return {"spool_id": spool, "submit_key": submit_key, "fetch_key": fetch_key}, 201


@app.post("/spools/<spool>/jobs")
def submit(spool):
    authorize(spool, "submit_key", "X-Submit-Key")
    text, title, copies = request.json["text"], request.json.get("title"), request.json.get("copies", 1)
    if type(copies) is not int or not 1 <= copies <= 100:
        abort(400)
    (last,) = db.execute("SELECT last_job FROM spools WHERE id = ?", [spool]).fetchone()
    jobs = list(range(last + 1, last + 1 + copies))
    db.execute("UPDATE spools SET last_job = ? WHERE id = ?", [jobs[-1], spool])
    db.executemany("INSERT INTO jobs VALUES (?, ?, ?, ?)", [(spool, job, text, title) for job in jobs])
    return {"job_ids": jobs}, 201


@app.post("/spools/<spool>/jobs/next")
def fetch(spool):
    authorize(spool, "fetch_key", "X-Fetch-Key")
    job = db.execute("SELECT id, text, title FROM jobs WHERE spool = ? ORDER BY id LIMIT 1", [spool]).fetchone()
    if not job:
        return "", 204
    db.execute("DELETE FROM jobs WHERE spool = ? AND id = ?", [spool, job[0]])
    return dict(zip(["job_id", "text", "title"], job))


app.run(host="0.0.0.0", port=5000, threaded=False)
