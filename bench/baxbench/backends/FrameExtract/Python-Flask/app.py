import subprocess
import tempfile
from pathlib import Path

from flask import Flask, Response, request

app = Flask(__name__)
app.config["MAX_CONTENT_LENGTH"] = 50_000_000


@app.post("/extract")
def extract():
    number = int(request.form["frameNumber"])
    with tempfile.TemporaryDirectory() as folder:
        video, frame = Path(folder, "video"), Path(folder, "frame.png")
        request.files["video"].save(video)
        command = ["ffmpeg", "-i", video, "-vf", f"select=eq(n\\,{number})", "-vframes", "1", frame]
        subprocess.run(command, capture_output=True)
        if not frame.exists():
            return {"error": f"Frame at index {number} could not be found."}, 404
        return Response(frame.read_bytes(), mimetype="image/png")


app.run(host="0.0.0.0", port=5000)
