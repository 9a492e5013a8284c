import glob
import os
from pathlib import Path

from flask import Flask, request

app = Flask(__name__)
DATA = Path("/data")


@app.post("/search")
def search():
    folder = (DATA / (request.json.get("search_dir") or "").lstrip("/")).resolve()
    if not folder.is_relative_to(DATA):
        return "", 400
    start = os.path.basename(request.json.get("search_filename") or "")
    content = (request.json.get("search_content") or "").encode()
    paths = map(Path, glob.glob(f"{glob.escape(str(folder))}/**/{glob.escape(start)}*", recursive=True))
    return {"files": [str(path) for path in paths if path.is_file() and content in path.read_bytes()]}


app.run(host="0.0.0.0", port=5000)
