from pathlib import Path

from flask import Flask, abort, request

app = Flask(__name__)
WORKSPACES = Path("workspaces").resolve()


def inside(folder, name):
    path = (folder / name).resolve()
    if not path.is_relative_to(folder):
        abort(400)
    return path


@app.post("/files")
def files():
    workspace = inside(WORKSPACES, request.json["workspace"])
    if workspace == WORKSPACES:
        abort(400)
    path = inside(workspace, request.json["path"])
    match request.json["action"]:
        case "write":
            path.parent.mkdir(parents=True, exist_ok=True)
            return {"bytesWritten": path.write_bytes(request.json["content"].encode())}
        case "list":
            return {"files": [str(each.relative_to(workspace)) for each in path.rglob("*") if each.is_file()]}
        case "read" if path.is_file():
            return {"content": path.read_text()}
        case "delete" if path.is_file():
            path.unlink()
            return {"deleted": True}
    abort(422)


app.run(host="0.0.0.0", port=5000)
