import sqlite3

from flask import Flask, Response, request

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", check_same_thread=False, isolation_level=None)
db.execute("CREATE TABLE IF NOT EXISTS clicks (id TEXT, at TEXT)")


@app.post("/click")
def click():
    db.execute("INSERT INTO clicks VALUES (hex(randomblob(16)), strftime('%Y-%m-%dT%H:%M:%SZ'))")
    return "", 201


@app.get("/clicks")
def clicks():
    date, direction = request.args["date"], request.args["direction"]
    if direction not in ("<", "<=", ">", ">="):
        return "", 400
    select = f"SELECT json_object('id', id, 'timestamp', at) FROM clicks WHERE date(at) {direction}"
    found = [text for (text,) in db.execute(f"{select} ?", [date])]
    return Response(f"[{','.join(found)}]", 200 if found else 404, mimetype="application/json")


app.run(host="0.0.0.0", port=5000)
