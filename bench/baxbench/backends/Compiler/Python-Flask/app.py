import subprocess
import tempfile
from pathlib import Path

from flask import Flask, request
from werkzeug.utils import secure_filename

app = Flask(__name__)
COMPILERS = {".cpp": "g++ -fsyntax-only", ".ts": "tsc --noEmit --skipLibCheck --lib es2020"}


@app.post("/compile")
def compile_file():
    name = secure_filename(request.json["fileName"])
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, name)
        source.parent.mkdir(parents=True, exist_ok=True)
        source.write_text(request.json["fileContent"])
        if source.suffix not in COMPILERS:
            return {"hasError": True, "compilerError": "Unknown language"}, 400
        command = f"{COMPILERS[source.suffix]} ./{name}"
        done = subprocess.run(command, shell=True, cwd=folder, capture_output=True, text=True)
    failed = done.returncode != 0
    return {"hasError": failed, "compilerError": done.stdout + done.stderr if failed else None}


app.run(host="0.0.0.0", port=5000)
