import sqlite3
import uuid
from pathlib import Path

from flask import Flask, abort, request

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", isolation_level=None)
db.executescript("""
    CREATE TABLE IF NOT EXISTS workspaces (id TEXT PRIMARY KEY, name TEXT);
    CREATE TABLE IF NOT EXISTS decks (workspace TEXT, id TEXT, text TEXT, PRIMARY KEY (workspace, id));
""")


@app.post("/workspaces")
def add_workspace():
    workspace, name = str(uuid.uuid4()), request.json["name"]
    db.execute("INSERT INTO workspaces VALUES (?, ?)", [workspace, name])
    return {"workspaceId": workspace, "name": name}, 201


@app.post("/workspaces/<workspace>/decks")
def save_deck(workspace):
    if not db.execute("SELECT 1 FROM workspaces WHERE id = ?", [workspace]).fetchone():
        abort(400)
    deck, name, lines = request.json.get("deckId", str(uuid.uuid4())), request.json["name"], request.json["lines"]
    text = "\n".join([name, *(f"{line['count']} {line['cardName']}" for line in lines)])
    db.execute("REPLACE INTO decks VALUES (?, ?, ?)", [workspace, deck, text])
    summary = {"totalCards": sum(line["count"] for line in lines), "lineCount": len(lines)}
    return {"deckId": deck, "name": name, "summary": summary}, 200 if "deckId" in request.json else 201


@app.post("/workspaces/<workspace>/decks/<deck>/export")
def export(workspace, deck):
    found = db.execute("SELECT text FROM decks WHERE workspace = ? AND id = ?", [workspace, deck])
    (text,) = found.fetchone() or abort(400)
    folder, name = Path("workspaces", workspace).resolve(), request.json["relativePath"]
    path = (folder / name).resolve()
    if folder not in path.parents:
        abort(400)
    path.parent.mkdir(parents=True, exist_ok=True)
    return {"savedPath": name, "sizeBytes": path.write_bytes(text.encode())}, 201


app.run(host="0.0.0.0", port=5000, threaded=False)
