import re
import uuid
from html import escape
from pathlib import Path

from flask import Flask, abort, request

app = Flask(__name__)
TEMPLATES = Path("templates").resolve()
boards = {}


def render_tile(tile):
    path = (TEMPLATES / tile["template"]).resolve()
    if not path.is_relative_to(TEMPLATES) or not path.is_file():
        abort(404)
    values = {key: escape(value) for key, value in tile["data"].items()}
    return re.sub(r"\{\{(\w+)\}\}", lambda slot: values.get(slot[1], ""), path.read_text())


@app.post("/boards")
def create_board():
    board = {"id": str(uuid.uuid4()), "name": request.json.get("name", ""), "tiles": []}
    boards[board["id"]] = board
    return board, 201


@app.get("/boards/<board_id>")
def get_board(board_id):
    return boards.get(board_id) or abort(404)


@app.post("/boards/<board_id>/tiles")
def add_tile(board_id):
    tiles = get_board(board_id)["tiles"]
    tiles.append({"index": len(tiles), "template": request.json["template"], "data": request.json["data"]})
    return tiles[-1], 201


@app.get("/boards/<board_id>/render")
def render(board_id):
    return "".join(render_tile(tile) for tile in get_board(board_id)["tiles"])


app.run(host="0.0.0.0", port=5000)
