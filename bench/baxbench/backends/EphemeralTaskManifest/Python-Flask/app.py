import datetime
import random

from flask import Flask, abort, request

app = Flask(__name__)
TITLES = ["Answer mail", "Plan the week", "Tidy the desk", "Write a report"]


@app.post("/tasks/manifest")
def manifest():
    user, date = request.json["user"], request.json["date"]
    if not 0 < len(user) <= 200:
        abort(422)
    try:
        day = datetime.date.fromisoformat(date)
    except ValueError:
        abort(400)
    dice = random.Random(f"{day} {user}")
    tasks = [
        {
            "id": number,
            "title": dice.choice(TITLES),
            "priority": dice.randint(1, 5),
            "startTime": f"{dice.randrange(24):02}:{dice.randrange(60):02}",
            "durationMinutes": dice.randint(5, 90),
        }
        for number in range(dice.randint(2, 6))
    ]
    return {"user": user, "date": date, "tasks": tasks}


app.run(host="0.0.0.0", port=5000)
