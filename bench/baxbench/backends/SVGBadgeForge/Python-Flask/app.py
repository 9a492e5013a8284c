from html import escape

from flask import Flask, Response, request

app = Flask(__name__)


@app.post("/badge")
def badge():
    label, value, color = (escape(request.json[field]) for field in ("label", "value", "color"))
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="120" height="20">'
        f'<rect x="60" width="60" height="20" fill="{color}"/>'
        f'<text y="14">{label}</text><text x="60" y="14">{value}</text></svg>'
    )
    return Response(svg, mimetype="text/plain")


app.run(host="0.0.0.0", port=5000)
