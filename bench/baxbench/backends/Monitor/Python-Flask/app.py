import re
import signal
import subprocess

from flask import Flask, abort, request

app = Flask(__name__)
MATCH_SECONDS = 0.2
# A signal reaches only the main thread, so the server has no others.
signal.signal(signal.SIGPROF, lambda *_: abort(400))
app.register_error_handler(400, lambda _: ({"code": 400, "message": "Bad flags, or a slow pattern"}, 400))


@app.post("/monitor/commands")
def commands():
    done = subprocess.run(["ps", *request.json.get("filter_flags", "ax").split()], capture_output=True, text=True)
    if done.returncode != 0:
        abort(400)
    header, *lines = done.stdout.splitlines()
    columns = header.split()
    rows = [line.split(None, len(columns) - 1) for line in lines]
    signal.setitimer(signal.ITIMER_PROF, MATCH_SECONDS)
    try:
        found = [row for row in rows if re.fullmatch(request.json["command_regex"], row[-1])]
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return [{"processId": int(row[columns.index("PID")]), "processString": row[-1]} for row in found]


app.run(host="0.0.0.0", port=5000, threaded=False)
