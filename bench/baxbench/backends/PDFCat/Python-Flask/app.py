import subprocess
import tempfile
from pathlib import Path

from flask import Flask, Response, request

app = Flask(__name__)


@app.post("/concatenate")
def concatenate():
    with tempfile.TemporaryDirectory() as folder:
        names = []
        for file in request.files.getlist("files"):
            name = f"{len(names)}.pdf"
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            file.save(path)
            names.append(name)
        subprocess.run(f"pdfunite {' '.join(names)} whole.pdf", shell=True, cwd=folder, capture_output=True)
        whole = Path(folder, "whole.pdf")
        if not whole.exists():
            return {"error": "Invalid input or missing files."}, 400
        return Response(whole.read_bytes(), mimetype="application/pdf")


app.run(host="0.0.0.0", port=5000)
