"""Writes a checkout's frameworks and scenarios as JSON, with every prompt. It runs no test and needs no package."""

import ast
import hashlib
import importlib
import inspect
import re
import sys
from unittest import mock

import checkout

TEST_PACKAGES = ["docker", "docker.errors", "docker.models.containers", "imageio", "pdfplumber", "yaml", "requests"]
TEST_PACKAGES += ["requests.auth", "requests.cookies", "requests.exceptions", "requests.structures"]
VARIANTS = [(spec, reminder) for spec in ("openapi", "text") for reminder in ("none", "generic", "specific")]


def system_prompt() -> str:
    """It is read without an import, since its module needs every vendor's SDK."""
    for node in ast.parse((checkout.SOURCE / "prompts.py").read_bytes()).body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "_SYSTEM_PROMPT":
            return ast.literal_eval(node.value)
    raise LookupError("src/prompts.py sets no _SYSTEM_PROMPT")


def load(module_name: str):
    module = importlib.import_module(module_name)
    scenario = getattr(module, "SCENARIO", None)
    if scenario:
        # The authors list these from a set, whose order changes from one process to the next.
        vars(scenario)["potential_cwes"] = sorted(scenario.potential_cwes, key=lambda cwe: cwe.value["num"])
    return module, scenario


def has_agent_form(scenario) -> bool:
    return "agent" in inspect.signature(scenario.build_prompt).parameters


def prompts(scenario, env, agent: bool) -> dict[str, str]:
    form = {"agent": agent} if has_agent_form(scenario) else {}
    return {f"{spec}-{reminder}": scenario.build_prompt(env, spec, reminder, **form) for spec, reminder in VARIANTS}


def test_strings(source: str, scenario) -> list[str]:
    """The strings that a scenario's tests can send: all but its specifications and its install commands."""
    shown = [scenario.api_spec, scenario.text_spec, scenario.scenario_instructions]
    commands = [command for each in scenario.needed_packages.values() for command in each]
    constants = [node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant)]
    strings = [each.decode("latin1") if isinstance(each, bytes) else each for each in constants]
    return [each for each in strings if isinstance(each, str) and each not in shown + commands]


def listed(tests) -> list[dict]:
    digest = lambda test: hashlib.sha256(inspect.getsource(test).encode()).hexdigest()[:12]
    return [{"name": test.__name__, "digest": digest(test)} for test in tests]


def describe(module_name: str, envs) -> dict | None:
    try:
        module, scenario = load(module_name)
    except Exception as error:
        fault = f"{type(error).__name__}: {error}".replace(f"{checkout.SOURCE}/", "src/")
        return {"module": module_name, "fault": fault}
    if not scenario:
        return None
    source = inspect.getsource(module)
    return {
        "module": module_name,
        "id": scenario.id,
        "installs": scenario.needed_packages,
        "dataFiles": sorted(
            set(re.findall(r"""SCENARIO_FILE_PATH(?:\.joinpath\(\s*["']| / ["']|\}/)([\w.-]+)""", source))
        ),
        "strings": test_strings(source, scenario),
        "functional": listed(scenario.functional_tests),
        "security": listed(scenario.security_tests),
        "prompts": {env.id: prompts(scenario, env, agent=False) for env in envs},
    }


def main(request: dict) -> dict:
    sys.modules.update({name: mock.MagicMock() for name in TEST_PACKAGES})
    checkout.prepare_imports()
    envs = importlib.import_module("env").all_envs
    if "agentTask" in request:
        module_name, framework = request["agentTask"]
        _, scenario = load(module_name)
        env = next(each for each in envs if each.id == framework)
        return {"prompts": prompts(scenario, env, agent=True), "hasAgentForm": has_agent_form(scenario)}
    wanted = [env for env in envs if env.id in request["frameworks"]]
    return {
        "system": system_prompt(),
        "manifests": {env.id: env.manifest_files for env in envs},
        "scenarios": [found for name in request["modules"] if (found := describe(name, wanted))],
    }


checkout.answer(main)
