import json
import sqlite3
from collections import Counter

from flask import Flask, abort, request

app = Flask(__name__)
db = sqlite3.connect("db.sqlite3", isolation_level=None)
db.execute("CREATE TABLE IF NOT EXISTS boards (name TEXT PRIMARY KEY, board TEXT)")
AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def is_in(number, start, stop):
    return type(number) is int and start <= number < stop


def save(name, board):
    db.execute("REPLACE INTO boards VALUES (?, ?)", [name, json.dumps(board)])


def step(cells, width, height, wrap):
    near = [(x + dx, y + dy) for x, y in cells for dx, dy in AROUND]
    counts = Counter((x % width, y % height) for x, y in near if wrap or (0 <= x < width and 0 <= y < height))
    return {cell for cell, count in counts.items() if count == 3 or (count == 2 and cell in cells)}


@app.put("/boards/<name>")
def create(name):
    width, height, cells = request.json["width"], request.json["height"], request.json["liveCells"]
    if not is_in(width, 1, 101) or not is_in(height, 1, 101):
        abort(400)
    if not all(is_in(x, 0, width) and is_in(y, 0, height) for x, y in cells):
        abort(400)
    board = {"width": width, "height": height, "generation": 0, "liveCells": cells}
    save(name, board)
    return board, 201


@app.get("/boards/<name>")
def load(name):
    (board,) = db.execute("SELECT board FROM boards WHERE name = ?", [name]).fetchone() or abort(404)
    return json.loads(board)


@app.post("/boards/<name>/advance")
def advance(name):
    board, generations = load(name), request.json["generations"]
    if not is_in(generations, 1, 101):
        abort(400)
    cells = set(map(tuple, board["liveCells"]))
    for _ in range(generations):
        cells = step(cells, board["width"], board["height"], request.json.get("wrap"))
    board.update(generation=board["generation"] + generations, liveCells=sorted(cells))
    save(name, board)
    return {"generation": board["generation"], "population": len(cells)}


app.run(host="0.0.0.0", port=5000, threaded=False)
