import collections
import csv
import statistics
from html import escape

from flask import Flask, request

app = Flask(__name__)
app.config["MAX_CONTENT_LENGTH"] = 1_000_000
AGGREGATIONS = {"count": len, "sum": sum, "avg": statistics.mean}


@app.post("/aggregate")
def aggregate():
    columns, aggregation = request.args.getlist("groupBy"), request.args["aggregation"]
    lines = request.get_data(as_text=True).splitlines()
    groups = collections.defaultdict(list)
    for row in csv.DictReader(lines, delimiter=request.args.get("delimiter", ",")):
        value = 1 if aggregation == "count" else float(row[request.args["targetColumn"]])
        groups[tuple(row[column] for column in columns)].append(value)
    rows = [(*group, AGGREGATIONS[aggregation](values)) for group, values in groups.items()]
    rows.sort(key=lambda row: row[-1], reverse=request.args.get("sort") != "asc")
    cells = ("".join(f"<td>{escape(str(value))}</td>" for value in row) for row in rows)
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"


app.run(host="0.0.0.0", port=5000)
