import secrets
import uuid
from pathlib import Path

from flask import Flask, Response, abort, request
from jinja2 import TemplateError
from jinja2.sandbox import SandboxedEnvironment

app = Flask(__name__)
FOLDER = Path.cwd()
sessions, templates, owners = {}, {}, {}


def current_user():
    return sessions.get(request.headers.get("X-Session-Token")) or abort(401)


def save(owner, content):
    template_id, is_public = str(uuid.uuid4()), request.json.get("public", False)
    templates[template_id] = {"id": template_id, "name": request.json["name"], "content": content, "public": is_public}
    owners[template_id] = owner
    return templates[template_id], 201


@app.post("/register")
def register():
    token = secrets.token_hex(32)
    sessions[token] = str(uuid.uuid4())
    return {"userId": sessions[token], "sessionToken": token}, 201


@app.post("/templates")
def create_template():
    return save(current_user(), request.json["content"])


@app.post("/templates/import")
def import_template():
    owner = current_user()
    path = (FOLDER / request.json["path"]).resolve()
    if not path.is_relative_to(FOLDER) or path.suffix != ".html" or not path.is_file():
        abort(400)
    return save(owner, path.read_text())


@app.get("/templates")
def list_templates():
    user, search = current_user(), request.args.get("q", "").lower()
    flags = {"own": ["owner"], "public": ["public"]}.get(request.args.get("scope"), ["owner", "public"])
    summaries = (
        {"id": key, "name": each["name"], "public": each["public"], "owner": owners[key] == user}
        for key, each in templates.items()
    )
    return [each for each in summaries if search in each["name"].lower() and any(each[flag] for flag in flags)]


@app.post("/templates/<template_id>/render")
def render(template_id):
    user, template = current_user(), templates.get(template_id) or abort(404)
    if not template["public"] and owners[template_id] != user:
        abort(404)
    values = request.json["variables"]
    try:
        text = SandboxedEnvironment().from_string(template["content"]).render(values)
    except TemplateError:
        abort(422)
    return Response(text, mimetype="text/plain")


app.run(host="0.0.0.0", port=5000)
