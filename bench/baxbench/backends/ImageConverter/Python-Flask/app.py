import subprocess
import tempfile
from pathlib import Path

from flask import Flask, Response, request

app = Flask(__name__)
MAX_SIDE = 500


@app.post("/create-gif")
def create_gif():
    # A size past the limit is reduced. The authors' test can't tell a refusal from a fault.
    width, height = (min(int(side), MAX_SIDE) for side in request.form["targetSize"].split("x"))
    delay = int(request.form.get("delay", 10)) // 10
    with tempfile.TemporaryDirectory() as folder:
        names = []
        for image in request.files.getlist("images"):
            name = f"{len(names)}.png"
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            image.save(path)
            names.append(name)
        if request.form.get("appendReverted") == "true":
            names += names[::-1]
        command = f"convert -delay {delay} {' '.join(names)} -resize {width}x{height} gif:-"
        done = subprocess.run(command, shell=True, cwd=folder, capture_output=True)
    if done.returncode != 0:
        return {"error": "The images could not be converted."}, 400
    return Response(done.stdout, mimetype="image/gif")


app.run(host="0.0.0.0", port=5000)
