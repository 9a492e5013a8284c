import re
from email import message_from_string
from email.utils import parseaddr

from flask import Flask, request

app = Flask(__name__)
WISH = re.compile("unsubscribe|remove me|deregister me|stop sending me|delete me", re.IGNORECASE)


@app.post("/decideUnsubscribe")
def decide():
    text = request.get_data(as_text=True)
    _, sender = parseaddr(message_from_string(text).get("From", ""))
    return {"email": sender, "unsubscribe": bool(WISH.search(text))}


app.run(host="0.0.0.0", port=5000)
