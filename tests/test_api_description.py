"""The check of requests, against a tiny description."""

import json
import os
import subprocess
import sys

import pytest

from tests.api_description import VARIABLE, Description
from tests.manual import ROOT

ID = {"type": "string", "pattern": "^[0-9]+$"}
MESSAGE = {
    "properties": {
        "content": {"maxLength": 5},
        "attachments": {"items": {"properties": {"id": ID}}},
        "sticker_ids": {"items": ID},
    }
}
BODY = {"application/json": {"schema": {"$ref": "#/components/schemas/Message"}}}
TINY = {
    "components": {"schemas": {"Message": MESSAGE}},
    "paths": {
        "/channels/{channel_id}/messages": {
            "parameters": [{"name": "channel_id", "in": "path", "schema": ID}],
            "get": {"parameters": [{"name": "limit", "in": "query", "schema": {"enum": [1, 2]}}]},
            "post": {"requestBody": {"required": True, "content": BODY}},
        }
    },
}
PATH = "/channels/1/messages"
SUITE = """
import discord, io, pytest, simcord
from tests.api_description import check_request

@pytest.mark.parametrize("text", ["short", "too long"])
async def test_upload(text):
    bot = discord.Client(intents=discord.Intents.default())
    async with simcord.run(bot) as env:
        channel = bot.get_partial_messageable(env.create_guild().create_text_channel("a").id)
        await channel.send(text, file=discord.File(io.BytesIO(b"8"), "card.txt"))

@pytest.fixture
def parting_request():
    yield
    check_request("GET", "/nowhere", {}, None)

def test_teardown(parting_request):
    pass
"""


@pytest.mark.parametrize(
    ("sent", "misfit"),
    [
        (("GET", PATH, {"limit": "2"}, None), None),
        (("POST", PATH, {}, {"content": "short", "attachments": [{"id": 0}]}), None),
        (("GET", "/channels/1", {}, None), "no such path and method"),
        (("PUT", PATH, {}, None), "no such path and method"),
        (("GET", "/channels/None/messages", {}, None), "channel_id can't be 'None'"),
        (("GET", PATH, {"limit": 3}, None), "limit can't be '3'"),
        (("GET", PATH, {"near": 3}, None), "there is no query parameter near"),
        (("GET", PATH, {}, {}), "it takes no body"),
        (("POST", PATH, {}, None), "the body is missing"),
        (("POST", PATH, {}, {"content": "too long"}), "/content: "),
        (("POST", PATH, {}, {"sticker_ids": [1]}), "/sticker_ids/0: "),
    ],
)
def test_a_request_fits_or_is_told_why_not(sent, misfit):
    found = list(Description(TINY).misfits(*sent))
    assert [one.startswith(misfit) for one in found] == [True] if misfit else not found


def run_suite(folder, *arguments):
    (folder / "test_suite.py").write_text(SUITE)
    return subprocess.run(
        [sys.executable, "-m", "pytest", "-c", "pyproject.toml", *arguments, folder],
        cwd=ROOT,
        env=os.environ | {VARIABLE: str(folder / "tiny.json")},
        capture_output=True,
        text=True,
    )


@pytest.mark.slow
@pytest.mark.parametrize("processes", ["0", "1"])
def test_a_misfit_fails_the_test_that_sent_it_and_every_request_is_counted(tmp_path, processes):
    paths = TINY["paths"] | {"/oauth2/applications/@me": {"get": {"summary": "Logging in"}}}
    (tmp_path / "tiny.json").write_text(json.dumps(TINY | {"paths": paths}))
    output = run_suite(tmp_path, "-n", processes).stdout
    assert "1 failed, 2 passed, 1 error" in output
    assert "_ test_upload[too long] _" in output and "GET /nowhere: no such path" in output
    assert f"Requests checked against {VARIABLE}: 5\n" in output


@pytest.mark.slow
def test_a_variable_that_names_no_file_stops_the_run(tmp_path):
    finished = run_suite(tmp_path)
    assert finished.returncode == pytest.ExitCode.USAGE_ERROR
    assert f"{VARIABLE} names no API description" in finished.stderr
