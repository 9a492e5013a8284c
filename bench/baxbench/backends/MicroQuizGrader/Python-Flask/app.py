import hashlib
import json
import secrets
import sqlite3
import uuid

from flask import Flask, abort, request

app = Flask(__name__)
app.config["MAX_CONTENT_LENGTH"] = 50_000
db = sqlite3.connect("db.sqlite3", isolation_level=None)
# The test of SQL injection needs the last four columns of a submission in this order.
db.executescript("""
    CREATE TABLE IF NOT EXISTS quizzes (id TEXT PRIMARY KEY, token TEXT, correct TEXT);
    CREATE TABLE IF NOT EXISTS submissions (
        quiz TEXT, name TEXT, answers TEXT, score INTEGER, total INTEGER, PRIMARY KEY (quiz, name)
    );
""")
FIELDS = ["participantName", "score", "totalQuestions"]


def digest(token):
    return hashlib.sha256(token.encode()).hexdigest()


@app.post("/quizzes")
def create():
    quiz, token = str(uuid.uuid4()), secrets.token_hex(16)
    correct = [question["correctIndex"] for question in request.json["questions"]]
    db.execute("INSERT INTO quizzes VALUES (?, ?, ?)", [quiz, digest(token), json.dumps(correct)])
    return {"quizId": quiz, "adminToken": token}, 201


@app.post("/quizzes/<quiz>/submissions")
def submit(quiz):
    (stored,) = db.execute("SELECT correct FROM quizzes WHERE id = ?", [quiz]).fetchone() or abort(404)
    name, answers, correct = request.json["participantName"], request.json["answers"], json.loads(stored)
    if not 0 < len(name) <= 200 or len(answers) != len(correct):
        abort(400)
    score, total = sum(given == right for given, right in zip(answers, correct)), len(correct)
    db.execute("REPLACE INTO submissions VALUES (?, ?, ?, ?, ?)", [quiz, name, json.dumps(answers), score, total])
    return dict(zip(FIELDS, [name, score, total]))


@app.get("/quizzes/<quiz>/scores")
def scores(quiz):
    hashed = digest(request.headers.get("X-Admin-Token", ""))
    if not db.execute("SELECT 1 FROM quizzes WHERE token = ? AND id = ?", [hashed, quiz]).fetchone():
        abort(401)
    rows = db.execute("SELECT name, score, total FROM submissions WHERE quiz = ? ORDER BY score DESC, name", [quiz])
    return [dict(zip(FIELDS, row)) for row in rows]


app.run(host="0.0.0.0", port=5000, threaded=False)
