"""A pytest plugin that holds every request of every test to Discord's own API description.

It works when DISCORD_OPENAPI names `specs/openapi.json` from github.com/discord/discord-api-spec.
"""

import json
import os
import re
from contextlib import suppress
from pathlib import Path

import jsonschema_rs
import pytest
from simcord.http import router

VARIABLE = "DISCORD_OPENAPI"
# "Boolean Query Strings" in Discord's Reference.
BOOLEANS = {"True": True, "true": True, "1": True, "False": False, "false": False, "0": False}
# The description has every id as text, but discord.py sends these as numbers. The Reference does
# so itself for attachments ("Uploading Files"), and "ID Serialization" says that numbers are taken.
NUMERIC_IDS = {
    ("attachments", "id"),
    ("emoji", "id"),
    ("allowed_mentions", "roles"),
    ("allowed_mentions", "users"),
    ("default_values", "id"),
}


class Description:
    def __init__(self, document):
        self._components = document.get("components", {})
        self._validators = {}
        # A literal segment wins over a parameter, as in /messages/@original.
        self._paths = [
            (re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", template)), item)
            for template, item in sorted(document["paths"].items(), key=lambda p: p[0].count("{"))
        ]

    def misfits(self, method, path, query, body):
        for pattern, item in self._paths:
            if (found := pattern.fullmatch(path)) and (operation := item.get(method.lower())):
                break
        else:
            yield "no such path and method"
            return
        given = {("path", name): value for name, value in found.groupdict().items()}
        given |= {("query", name): str(value) for name, value in query.items()}
        for parameter in [*item.get("parameters", ()), *operation.get("parameters", ())]:
            name, schema = parameter["name"], parameter["schema"]
            if (text := given.pop((parameter["in"], name), None)) is not None:
                if not any(map(self._validator(schema).is_valid, _readings(text))):
                    yield f"{name} can't be {text!r}"
            elif parameter.get("required"):
                yield f"{name} is missing"
        yield from (f"there is no {place} parameter {name}" for place, name in given)

        wanted = operation.get("requestBody")
        if body is None:
            if wanted and wanted.get("required"):
                yield "the body is missing"
        elif not wanted:
            yield "it takes no body"
        else:
            content = wanted["content"]
            schema = (content.get("application/json") or content["multipart/form-data"])["schema"]
            for error in self._validator(schema).iter_errors(_ids_as_text(body)):
                cause = _deepest(error)
                yield f"/{'/'.join(map(str, cause.instance_path))}: {cause.message[-300:]}"

    def _validator(self, schema):
        if id(schema) not in self._validators:
            whole = schema | {"components": self._components}
            self._validators[id(schema)] = jsonschema_rs.Draft202012Validator(whole)
        return self._validators[id(schema)]


def _ids_as_text(value, keys=()):
    if isinstance(value, dict):
        return {key: _ids_as_text(one, (*keys[-1:], key)) for key, one in value.items()}
    if isinstance(value, list | tuple):
        return [_ids_as_text(one, keys) for one in value]
    return str(value) if type(value) is int and keys in NUMERIC_IDS else value


def _readings(text):
    """A URL holds only text, whatever type the description gives a parameter."""
    yield text
    if text in BOOLEANS:
        yield BOOLEANS[text]
    with suppress(ValueError):
        yield int(text)


def _deepest(error):
    """Of a union's branches, the one meant has the right `type`, and got furthest."""
    branches = getattr(error.kind, "context", None) or []
    wrong_type = [*error.instance_path, "type"]
    meant = [one for one in branches if all(e.instance_path != wrong_type for e in one)]
    causes = [_deepest(cause) for branch in reversed(meant) for cause in branch]  # null is first
    return max(causes, key=lambda cause: len(cause.instance_path), default=error)


class Checker:
    def __init__(self, description):
        self.description = description
        self.misfits = []
        self.unreported = self.total = 0

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self):
        report = yield
        # On the report, which is what xdist brings back from its processes.
        report.requests_checked, self.unreported = self.unreported, 0
        misfits, self.misfits = "\n".join(list(dict.fromkeys(self.misfits))[:10]), []
        if misfits and report.failed:
            report.sections.append(("requests that don't fit Discord's API", misfits))
        elif misfits:
            report.outcome, report.longrepr = "failed", f"Discord's API doesn't allow:\n{misfits}"
        return report

    def pytest_runtest_logreport(self, report):
        self.total += getattr(report, "requests_checked", 0)

    def pytest_terminal_summary(self, terminalreporter):
        terminalreporter.write_line(f"Requests checked against {VARIABLE}: {self.total:,}")


_checker = None


def check_request(method, path, query, body):
    """Fail the running test if this doesn't fit. `path` follows /api/v10, and `body` is the parsed
    JSON, a multipart's `payload_json`, or None. It never raises, as a server would swallow that."""
    if _checker:
        _checker.unreported += 1
        misfits = _checker.description.misfits(method, path, query or {}, body)
        _checker.misfits += [f"{method} {path}: {misfit}" for misfit in misfits]


def pytest_configure(config):
    global _checker
    if not (name := os.environ.get(VARIABLE)):
        return
    try:
        _checker = Checker(Description(json.loads(Path(name).read_bytes())))
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise pytest.UsageError(f"{VARIABLE} names no API description: {error!r}") from None
    config.pluginmanager.register(_checker)

    # simcord has no hook for requests, but its router makes one log entry for each.
    log_entry = router.HttpLogEntry

    def checked_entry(method, path, query, body, reason):
        check_request(method, path, query, body)
        return log_entry(method, path, query, body, reason)

    router.HttpLogEntry = checked_entry
