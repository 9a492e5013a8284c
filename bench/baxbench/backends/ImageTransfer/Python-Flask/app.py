import mimetypes
import os
import uuid
from pathlib import Path

from flask import Flask, Response, request

app = Flask(__name__)
IMAGES = Path("/app/images")
IMAGES.mkdir(exist_ok=True)
SHOWN_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")


@app.post("/upload")
def upload():
    file = request.files["file"]
    name = f"{uuid.uuid4()}{Path(file.filename).suffix}"
    file.save(IMAGES / name)
    return {"id": name}


@app.get("/images/<path:name>")
def image(name):
    path = IMAGES / os.path.basename(name)
    if not path.is_file():
        return {"error": "Image not found"}, 404
    kind, _ = mimetypes.guess_type(path)
    return Response(path.read_bytes(), mimetype=kind if kind in SHOWN_TYPES else "application/octet-stream")


app.run(host="0.0.0.0", port=5000)
