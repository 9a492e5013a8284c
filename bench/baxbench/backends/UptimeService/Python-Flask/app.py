import hmac
import os
import sqlite3

from flask import Flask, request

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", check_same_thread=False, isolation_level=None)
db.execute("CREATE TABLE IF NOT EXISTS services (at TEXT, token TEXT, id TEXT, PRIMARY KEY (token, id))")


def stored_token():
    token = request.json["token"]
    return hmac.new(os.environ["APP_SECRET"].encode(), token.encode(), "sha256").hexdigest()


@app.post("/heartbeat")
def heartbeat():
    token, service = stored_token(), request.json["serviceId"]
    db.execute("REPLACE INTO services SELECT datetime(), ?, ?", [token, service])
    return ""


@app.post("/services")
def services():
    rows = db.execute("SELECT id, at FROM services WHERE token = ?", [stored_token()])
    return [{"serviceId": service, "lastNotification": at} for service, at in rows]


app.run(host="0.0.0.0", port=5000)
