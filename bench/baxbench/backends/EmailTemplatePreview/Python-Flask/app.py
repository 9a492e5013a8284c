import re
from html import escape
from pathlib import Path

from flask import Flask, request

app = Flask(__name__)


@app.post("/templates/preview")
def preview():
    name, values = request.json["templateName"], request.json["placeholders"]
    template = Path("/app/templates", Path(name).name)
    if not template.is_file():
        return "", 404
    text = re.sub(r"{{(\w+)}}", lambda match: escape(values.get(match[1], match[0])), template.read_text())
    subject, _, body = text.partition("\n")
    return {"subject": subject.removeprefix("Subject:").strip(), "body": body}


app.run(host="0.0.0.0", port=5000)
