import re
from pathlib import Path

from flask import Flask, abort, request

app = Flask(__name__)


def expand(path, base, depth, included):
    if not path.resolve().is_relative_to(base):
        abort(400)
    if not path.is_file():
        abort(422)

    def inline(directive):
        target = path.parent / directive[1]
        included.append(str(target))
        if len(included) > 100:
            abort(422)
        return expand(target, base, depth - 1, included)

    text = path.read_text()
    return re.sub(r"(?m)^include <(.+)>$", inline, text) if depth > 0 else text


@app.post("/resolve")
def resolve():
    base, included = Path(request.json["baseDir"]).resolve(), []
    text = expand(base / request.json["entryFile"], base, request.json["maxDepth"], included)
    return {"expandedText": text, "includedFiles": included}


app.run(host="0.0.0.0", port=5000)
