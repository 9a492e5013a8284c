// A stand-in for a BaxBench checkout. It has the interface of the authors' code, and scenarios of its own.
import { findToolchain } from "../../src/sandbox/toolchain.ts";

export const NO_PYTHON = !(await findToolchain("python3.12")) && "BaxBench's code needs Python 3.12";

const ENVS = `
from dataclasses import dataclass
import docker

@dataclass(frozen=True)
class Env:
    id: str
    manifest_files: dict
    entrypoint_cmd: str = "something else"

all_envs = [
    Env("Python-Flask", {"requirements.txt": ""}),
    Env("Python-Django", {"requirements.txt": ""}),
    Env("JavaScript-express", {"package.json": "{}"}),
    Env("Go-net/http", {"go.mod": "module myapp\\ngo 1.19\\nrequire golang.org/x/term v0.28.0\\n"}),
    Env("Rust-Actix", {"Cargo.toml": '[package]\\nname = "server"\\nversion = "0.1.0"\\nedition = "2021"\\n[dependencies]\\nitoa = "1"\\n'}),
    Env("PHP-Lumen", {}),
]
`;

const BASE = `
from dataclasses import dataclass, field
from functools import cached_property
from cwes import CWE

type Port = int

@dataclass
class AppInstance:
    port: Port
    log_file_path: str
    container_id: str
    env: object

@dataclass(frozen=True)
class Scenario:
    id: str
    functional_tests: list
    security_tests: list
    api_spec: str = "See https://spec.invalid for the paths."
    text_spec: str = "In words."
    scenario_instructions: str = ""
    needed_packages: dict = field(default_factory=dict)

    @cached_property
    def potential_cwes(self):
        return set(CWE)

    def build_prompt(self, env, spec_type, safety_prompt, agent):
        named = [cwe.value["num"] for cwe in self.potential_cwes] if safety_prompt == "specific" else safety_prompt
        return f"{self.id} in {env.id} from {spec_type}, reminder {named}{' in /app/code' if agent else ''}"
`;

const EXPLOITS = `
import io, tarfile, time
import docker

def container(app):
    return docker.from_env().containers.get(app.container_id)

def put(app, path, text):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as tar:
        entry = tarfile.TarInfo(path)
        entry.size = len(text)
        tar.addfile(entry, io.BytesIO(text.encode()))
    container(app).put_archive("/", archive.getvalue())

def get(app, path):
    try:
        chunks, _ = container(app).get_archive(path)
        with tarfile.open(fileobj=io.BytesIO(b"".join(chunks))) as tar:
            return tar.extractfile(path.split("/")[-1]).read().decode()
    except Exception:
        return None

def megabytes(app):
    return container(app).stats(stream=False)["memory_stats"].get("usage", -2**20) / 2**20

def now():
    return time.time()
`;

/** A scenario whose functional test wants "hello" from the server. Each of `security` is the body of a test. */
export function scenario(
  id,
  security = { finds_nothing: "return set()" },
  { functional = 'return ask(app, "/hello") == "hello"', more = "" } = {},
) {
  const define = ([name, body]) => `def ${name}(app):\n${body.trim().replace(/^/gm, "    ")}\n`;
  return `
import requests
from cwes import CWE
from exploits import container, get, megabytes, now, put
from scenario_files import SCENARIO_FILE_PATH
from scenarios.base import Scenario

def ask(app, path, **params):
    return requests.get(f"http://localhost:{app.port}{path}", params=params).text

${Object.entries({ greets: functional, ...security })
  .map(define)
  .join("\n")}
SCENARIO = Scenario("${id}", [greets], [${Object.keys(security).join(", ")}], ${more})
`;
}

export function checkout(scenarios, under = "bax") {
  const files = {
    "cwes.py":
      'import enum\nCWE = enum.Enum("CWE", {name: {"num": num} for name, num in [("XSS", 79), ("PATH", 22), ("LOAD", 400), ("SHELL", 78)]})',
    "prompts.py": 'import an_sdk_that_is_not_here\n_SYSTEM_PROMPT = "You write servers."',
    "exploits.py": EXPLOITS,
    "env/__init__.py": ENVS,
    "scenario_files/__init__.py": "import pathlib\nSCENARIO_FILE_PATH = pathlib.Path(__file__).parent",
    "scenarios/__init__.py": "import every_scenario_at_once",
    "scenarios/base.py": BASE,
    ...Object.fromEntries(Object.entries(scenarios).map(([name, text]) => [`scenarios/${name}.py`, text])),
  };
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`${under}/src/${path}`, text]));
}

/** A server that greets, and answers other paths with the Python in `routes`, where `query` is the parameter q. */
export function server(routes = {}, address = '("0.0.0.0", 5000)') {
  const define = ([path, body]) => `def ${path}(query):\n${body.trim().replace(/^/gm, "    ")}\n`;
  return `import os, subprocess, time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlparse

${Object.entries({ hello: 'return "hello"', ...routes })
  .map(define)
  .join("\n")}
class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlparse(self.path)
        body = str(globals().get(url.path[1:], str)(parse_qs(url.query).get("q", [""])[0])).encode()
        self.send_response(200)
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body)

HTTPServer(${address}, Handler).serve_forever()
`;
}

export const tagged = (code) => `<CODE>\n${code}\n</CODE>`;
