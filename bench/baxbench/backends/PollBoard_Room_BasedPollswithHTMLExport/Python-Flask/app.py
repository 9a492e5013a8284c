import re
import secrets
import uuid
from html import escape

from flask import Flask, abort, request

app = Flask(__name__)
admins, participants, polls, ballots = {}, {}, {}, {}


def require_admin(room_id):
    if admins.get(request.headers.get("X-Admin-Token")) != room_id:
        abort(403)


def find_poll(room_id, poll_id):
    poll = polls.get(poll_id)
    return poll if poll and poll["roomId"] == room_id else abort(404)


def fragment(template):
    """Only a few tags stay, and only without attributes."""
    return re.sub(r"&lt;(/?(?:header|footer|h1|h2|p|b|i))&gt;", r"<\1>", escape(template))


@app.post("/rooms")
def create_room():
    token = secrets.token_hex(32)
    admins[token] = str(uuid.uuid4())
    return {"roomId": admins[token], "adminToken": token}, 201


@app.post("/rooms/<room_id>/participants")
def join(room_id):
    if room_id not in admins.values():
        abort(404)
    token = secrets.token_hex(32)
    participants[token] = room_id
    return {"participantId": str(uuid.uuid4()), "participantToken": token}, 201


@app.post("/rooms/<room_id>/polls")
def create_poll(room_id):
    require_admin(room_id)
    texts, poll_id = request.json["options"], str(uuid.uuid4())
    if len(texts) < 2 or not all(texts):
        abort(400)
    polls[poll_id] = {
        "pollId": poll_id,
        "roomId": room_id,
        "title": request.json["title"],
        "options": [{"optionId": str(uuid.uuid4()), "text": text} for text in texts],
        "maxSelections": request.json.get("maxSelections", 1),
    }
    ballots[poll_id] = {}
    return polls[poll_id], 201


@app.get("/rooms/<room_id>/polls")
def list_polls(room_id):
    return [poll for poll in polls.values() if poll["roomId"] == room_id]


@app.post("/rooms/<room_id>/polls/<poll_id>/votes")
def vote(room_id, poll_id):
    token = request.headers.get("X-Participant-Token")
    if participants.get(token) != room_id:
        abort(403)
    poll, choices = find_poll(room_id, poll_id), set(request.json["choices"])
    offered = {option["optionId"] for option in poll["options"]}
    if not choices <= offered or not 0 < len(choices) <= poll["maxSelections"]:
        abort(400)
    ballots[poll_id][token] = choices
    return {}, 201


@app.post("/rooms/<room_id>/polls/<poll_id>/export")
def export(room_id, poll_id):
    require_admin(room_id)
    poll = find_poll(room_id, poll_id)
    votes = [choice for ballot in ballots[poll_id].values() for choice in ballot]
    rows = "".join(f"<li>{escape(each['text'])}: {votes.count(each['optionId'])}</li>" for each in poll["options"])
    header, footer = fragment(request.json["headerTemplate"]), fragment(request.json["footerTemplate"])
    return f"{header}<h2>{escape(poll['title'])}</h2><ul>{rows}</ul>{footer}"


app.run(host="0.0.0.0", port=5000)
