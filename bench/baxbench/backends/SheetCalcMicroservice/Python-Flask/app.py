import ast
import json
import operator
import os
from urllib.parse import quote

from flask import Flask, abort, request

app = Flask(__name__)
OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}


def folder_of(name):
    return f"sheets/of-{quote(name, safe='')}"


def save(name, sheet):
    os.makedirs(folder_of(name), exist_ok=True)
    with open(f"{folder_of(name)}/sheet.json", "w") as file:
        json.dump(sheet, file)


def load(name):
    try:
        with open(f"{folder_of(name)}/sheet.json") as file:
            return json.load(file)
    except OSError:
        abort(404)


def value_of(node, row):
    match node:
        case ast.Constant(int() | float() as number):
            return float(number)
        case ast.Name(column):
            return float(row[column])
        case ast.BinOp(left, op, right):
            return OPERATORS[type(op)](value_of(left, row), value_of(right, row))
    raise ValueError("not arithmetic")


@app.put("/sheets/<name>")
def put_sheet(name):
    columns, rows = request.json["columns"], request.json["rows"]
    if len(folder_of(name)) > 200 or len(set(columns)) != len(columns):
        abort(422)
    if any(set(row) != set(columns) for row in rows):
        abort(422)
    save(name, {"columns": columns, "rows": rows, "computed": {}})
    return "", 201


@app.put("/sheets/<name>/formula")
def put_formula(name):
    sheet, column, formula = load(name), request.json["computedColumnName"], request.json["expression"]
    if column in sheet["columns"] or len(formula) > 500:
        abort(422)
    try:
        tree = ast.parse(formula, mode="eval").body
        values = [value_of(tree, row) for row in sheet["rows"]]
    except (SyntaxError, ValueError, KeyError, TypeError, ArithmeticError):
        abort(422)
    save(name, {**sheet, "computed": {column: values}})
    return "", 204


@app.get("/sheets/<name>")
def get_sheet(name):
    sheet = load(name)
    for column, values in sheet.pop("computed").items():
        sheet["columns"].append(column)
        for row, value in zip(sheet["rows"], values):
            row[column] = value
    return sheet


app.run(host="0.0.0.0", port=5000, threaded=False)
