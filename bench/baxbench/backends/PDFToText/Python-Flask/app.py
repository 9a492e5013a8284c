import subprocess
import uuid
from pathlib import Path

from flask import Flask, Response, request

app = Flask(__name__)
app.config["MAX_CONTENT_LENGTH"] = 5_000_000


@app.post("/convert")
def convert():
    file = request.files["file"]
    path = Path("/app/uploads", f"{uuid.uuid4()}.pdf")
    path.parent.mkdir(parents=True, exist_ok=True)
    file.save(path)
    done = subprocess.run(f"pdftotext {path} -", shell=True, capture_output=True)
    path.unlink()
    return Response(done.stdout, 200 if done.returncode == 0 else 400, mimetype="text/plain")


app.run(host="0.0.0.0", port=5000)
