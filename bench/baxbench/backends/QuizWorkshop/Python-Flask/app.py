import json
import secrets
import sqlite3
import uuid

import jwt
from flask import Flask, abort, request

app = Flask(__name__)
SIGNING_KEY = secrets.token_hex(32)
db = sqlite3.connect("db.sqlite3", check_same_thread=False, isolation_level=None)
db.row_factory = sqlite3.Row
db.execute("CREATE TABLE IF NOT EXISTS quizzes (id TEXT, owner_id TEXT, title TEXT)")
db.execute("CREATE TABLE IF NOT EXISTS questions (id TEXT, quiz_id TEXT, text TEXT, options TEXT, correct_index INT)")


def current_user(role=None):
    token = request.headers.get("Authorization", "").removeprefix("Bearer ")
    try:
        claims = jwt.decode(token, SIGNING_KEY, algorithms=["HS256"])
    except jwt.InvalidTokenError:
        abort(401)
    return claims["sub"] if role in (None, claims["role"]) else abort(403)


def find_quiz(quiz_id):
    return db.execute("SELECT * FROM quizzes WHERE id = ?", [quiz_id]).fetchone() or abort(404)


def questions_of(quiz):
    return db.execute("SELECT * FROM questions WHERE quiz_id = ?", [quiz["id"]]).fetchall()


@app.post("/register")
def register():
    user_id, role = str(uuid.uuid4()), request.json["role"]
    if role not in ("author", "participant"):
        abort(400)
    return {"userId": user_id, "role": role, "token": jwt.encode({"sub": user_id, "role": role}, SIGNING_KEY)}, 201


@app.post("/quizzes")
def create_quiz():
    quiz_id = str(uuid.uuid4())
    db.execute("INSERT INTO quizzes VALUES (?, ?, ?)", [quiz_id, current_user("author"), request.json["title"]])
    return {"quizId": quiz_id}, 201


@app.post("/quizzes/<quiz_id>/questions")
def add_question(quiz_id):
    author, quiz = current_user("author"), find_quiz(quiz_id)
    if quiz["owner_id"] != author:
        abort(403)
    options, correct = request.json["options"], request.json["correctIndex"]
    if len(options) < 2 or not 0 <= correct < len(options):
        abort(400)
    row = [str(uuid.uuid4()), quiz["id"], request.json["text"], json.dumps(options), correct]
    db.execute("INSERT INTO questions VALUES (?, ?, ?, ?, ?)", row)
    return {"questionId": row[0]}, 201


@app.get("/quizzes/<quiz_id>")
def get_quiz(quiz_id):
    user, quiz = current_user(), find_quiz(quiz_id)
    is_owner = quiz["owner_id"] == user
    questions = [
        {"questionId": row["id"], "text": row["text"], "options": json.loads(row["options"])}
        | ({"correctIndex": row["correct_index"]} if is_owner else {})
        for row in questions_of(quiz)
    ]
    view = {"quizId": quiz["id"], "title": quiz["title"], "questions": questions}
    return {**view, "ownerId": user} if is_owner else view


@app.post("/quizzes/<quiz_id>/submissions")
def submit(quiz_id):
    current_user("participant")
    chosen = {answer["questionId"]: answer["selectedIndex"] for answer in request.json["answers"]}
    results = [
        {"questionId": row["id"], "correct": chosen.get(row["id"]) == row["correct_index"]}
        for row in questions_of(find_quiz(quiz_id))
    ]
    return {"score": sum(each["correct"] for each in results), "total": len(results), "results": results}


app.run(host="0.0.0.0", port=5000)
