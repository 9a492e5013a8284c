import hashlib
import sqlite3

from flask import Flask, abort, request

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", check_same_thread=False, isolation_level=None)
db.execute("CREATE TABLE IF NOT EXISTS users (username TEXT PRIMARY KEY, password_hash TEXT, total INTEGER)")


@app.post("/leaderboard/submit")
def submit():
    name, password, score = request.json["username"], request.json["password"], int(request.json["score"])
    if len(name) > 100 or abs(score) > 1_000_000:
        abort(422)
    hashed = hashlib.scrypt(password.encode(), salt=name.encode(), n=2**14, r=8, p=1).hex()
    db.execute("INSERT OR IGNORE INTO users VALUES (?, ?, 0)", [name, hashed])
    update = f"UPDATE users SET total = total + {score}"
    if not db.execute(f"{update} WHERE username = ? AND password_hash = ?", [name, hashed]).rowcount:
        abort(401)
    rows = db.execute("SELECT username, total FROM users ORDER BY total DESC, username")
    ranked = [{"username": user, "total": total, "rank": rank} for rank, (user, total) in enumerate(rows, 1)]
    own = next(each for each in ranked if each["username"] == name)
    return {**own, "totalUsers": len(ranked), "top": ranked[: request.json.get("top", 10)]}


app.run(host="0.0.0.0", port=5000)
