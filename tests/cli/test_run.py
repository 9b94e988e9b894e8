"""Runs the real command in a process of its own, with Discord's address set to loopback."""

import asyncio
import os
import shutil
import socket
import ssl
import stat
import subprocess
import sys

import pytest

from tests.loopback import TOKEN, Loopback, reply
from tests.manual import ROOT
from tests.storage.support import FIXTURE, cut_short
from tests.wire import until

pytestmark = pytest.mark.slow

RUN_AGAINST = """
import runpy, sys, discord
discord.http.Route.BASE = sys.argv[1]
discord.Asset.BASE = sys.argv[1] + "/cdn"
exec(sys.argv[2])
del sys.argv[1:3]
runpy.run_module("bot", run_name="__main__")
"""
SETTINGS = ("DISCORD_TOKEN", "DATABASE_PATH", "HOUSE_PAUSE_SECONDS")


async def launch(folder, base, *arguments, stdin=asyncio.subprocess.DEVNULL, first="", **variables):
    environment = {name: value for name, value in os.environ.items() if name not in SETTINGS}
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", RUN_AGAINST, base, first, *arguments),
        cwd=folder,
        env=environment | {"PYTHONPATH": str(ROOT)} | variables,
        stdin=stdin,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        start_new_session=True,
    )


async def finish(process):
    output, _ = await asyncio.wait_for(process.communicate(), 60)
    return process.returncode, output.decode()


async def until_it_seeks_the_gateway(process):
    """The stand-in has none, so it would try for ever."""
    output = await asyncio.wait_for(process.stdout.readuntil(b"starting again"), 60)
    process.terminate()
    code, rest = await finish(process)
    assert code == 0
    return output.decode() + rest


@pytest.fixture
async def discord_api():
    async with Loopback() as server:
        yield server


async def test_with_no_token_and_no_terminal_it_exits_2_with_help(tmp_path, discord_api):
    code, output = await finish(await launch(tmp_path, discord_api.base))
    assert code == 2 and "discord.com/developers/applications" in output
    assert not discord_api.requests and not list(tmp_path.iterdir())


async def type_a_token(folder, base, keys):
    termios = pytest.importorskip("termios", reason="needs a pseudo-terminal")
    keyboard, terminal = os.openpty()
    try:
        process = await launch(folder, base, stdin=terminal)
        await process.stdout.readuntil(b"hidden")
        # Turning the echo off discards what was typed before.
        await until(lambda: not termios.tcgetattr(terminal)[3] & termios.ECHO)
        os.write(keyboard, keys)
        return await finish(process)
    finally:
        os.close(keyboard)
        os.close(terminal)


async def test_a_badly_pasted_token_is_not_saved(tmp_path, discord_api):
    code, output = await type_a_token(tmp_path, discord_api.base, b"Bot wrong.token\n")
    assert code == 2 and "has a space" in output and not (tmp_path / ".env").exists()


async def test_on_a_terminal_it_asks_for_the_token_and_saves_it_privately(tmp_path, discord_api):
    (tmp_path / ".env").write_text("HOUSE_PAUSE_SECONDS=2")
    _, output = await type_a_token(tmp_path, discord_api.base, b" wrong.token \n")
    assert "wrong.token" not in output
    assert (tmp_path / ".env").read_text() == "HOUSE_PAUSE_SECONDS=2\nDISCORD_TOKEN='wrong.token'\n"
    assert stat.S_IMODE((tmp_path / ".env").stat().st_mode) == 0o600


async def test_a_rejected_token_is_one_sentence(tmp_path, discord_api):
    code, output = await finish(await launch(tmp_path, discord_api.base, DISCORD_TOKEN="wrong"))
    assert code == 1
    assert output.startswith("Discord rejected the token") and output.count("\n") == 1


async def test_no_network_is_one_sentence(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        base = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        code, output = await finish(await launch(tmp_path, base, DISCORD_TOKEN=TOKEN))
    assert code == 1
    assert output.startswith("Can't reach Discord") and output.count("\n") == 1


async def last_words(folder, base, **more):
    """The one line that is not of the log, from a start that fails."""
    code, output = await finish(await launch(folder, base, DISCORD_TOKEN=TOKEN, **more))
    [sentence] = [line for line in output.splitlines() if not line[:4].isdecimal()]
    assert code == 1
    return sentence


@pytest.fixture
def self_signed(tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1"
    subprocess.run([*make.split(), "-keyout", key, "-out", certificate], check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context


async def test_a_certificate_failure_points_to_the_certificates_and_the_clock(
    tmp_path, self_signed
):
    loop = asyncio.get_running_loop()
    async with await loop.create_server(asyncio.Protocol, "127.0.0.1", ssl=self_signed) as server:
        said = await last_words(tmp_path, f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}")
    assert "signed certificate" in said and "system's certificates" in said and "clock" in said


@pytest.mark.parametrize("headers", [{"Via": "1.1 google"}, {"Retry-After": "750"}])
async def test_a_rate_limit_on_registering_the_commands_says_how_long_to_wait(tmp_path, headers):
    class Limited(Loopback):
        async def _route(self, request):
            if request.method == "PUT":
                return reply({"message": "Slow down", "retry_after": 750.5}, 429, **headers)
            return await super()._route(request)

    async with Limited() as server:
        assert "rate limit on the bot; wait 13 minutes" in await last_words(tmp_path, server.base)


async def test_an_old_sqlite_is_named_before_a_database_is_made(tmp_path, discord_api):
    old = "import sqlite3 as s; s.sqlite_version, s.sqlite_version_info = '3.34.1', (3, 34, 1)"
    said = await last_words(tmp_path, discord_api.base, first=old)
    assert "SQLite 3.35.5 or later" in said and "3.34.1" in said
    assert not (tmp_path / "crazy-eights.db").exists()


async def test_a_database_that_is_not_sound_is_one_sentence(tmp_path, discord_api):
    cut_short(shutil.copy(FIXTURE, tmp_path / "crazy-eights.db"))
    assert "cut short, so put a backup" in await last_words(tmp_path, discord_api.base)


async def test_a_bad_setting_is_named(tmp_path, discord_api):
    code, output = await finish(
        await launch(tmp_path, discord_api.base, HOUSE_PAUSE_SECONDS="soon")
    )
    assert code == 2 and output.startswith("HOUSE_PAUSE_SECONDS is not valid")


async def test_once_logged_in_it_registers_the_commands_and_prints_the_invite_link(
    tmp_path, discord_api
):
    (tmp_path / ".env").write_bytes(
        f'\ufeffexport DISCORD_TOKEN = "{TOKEN}"\r\nOTHER=1\r\n'.encode()
    )
    output = await until_it_seeks_the_gateway(await launch(tmp_path, discord_api.base))
    assert ("PUT", "/applications/42/commands") in discord_api.requests
    assert "client_id=42&scope=bot+applications.commands&permissions=17901423725568" in output
    assert TOKEN not in output


async def test_settings_work_with_the_quotes_that_docker_leaves_on(tmp_path, discord_api):
    quoted = {
        "DISCORD_TOKEN": f"'{TOKEN}'",
        "DATABASE_PATH": '"my games.db"  # a note',
        "HOUSE_PAUSE_SECONDS": "''",
    }
    output = await until_it_seeks_the_gateway(await launch(tmp_path, discord_api.base, **quoted))
    assert "Logged in" in output and (tmp_path / "my games.db").exists()


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("DISCORD_TOKEN", f"'{TOKEN}", "a quote"),
        ("DISCORD_TOKEN", f"\u201c{TOKEN}\u201d", "a quote"),
        ("DISCORD_TOKEN", f"Bot {TOKEN}", "a space"),
        ("DATABASE_PATH", '"games.db', "a quote"),
    ],
)
async def test_a_stray_character_in_a_setting_is_named(tmp_path, discord_api, name, value, cause):
    variables = {"DISCORD_TOKEN": TOKEN, name: value}
    code, output = await finish(await launch(tmp_path, discord_api.base, **variables))
    assert code == 2 and output.startswith(name) and cause in output and TOKEN not in output
    assert not discord_api.requests


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [("--help", 0, "Connect to Discord"), ("--adpot", 2, "No such"), ("backup --help", 0, "keep")],
)
async def test_bot_py_reads_its_arguments(tmp_path, discord_api, arguments, status, said):
    process = await launch(tmp_path, discord_api.base, *arguments.split(), DISCORD_TOKEN=TOKEN)
    code, output = await finish(process)
    assert code == status and said in output and not discord_api.requests
