import discord
import pytest
from aiohttp import web

from bot import create_bot
from cogs.common.i18n import language_for
from tests.api_description import check_request
from tests.loopback import TOKEN, Loopback, reply


def registrations(club):
    return len(club.requests_since(0, "PUT", "/commands"))


def eights(club, name="eights"):
    [command] = [one for one in club.env.backend.commands[None].values() if one["name"] == name]
    return command


async def test_unchanged_commands_are_not_registered_again(club):
    # As Discord returns them: with fields of its own, and without those at their defaults.
    command = eights(club)
    command |= {"version": "1", "name_localizations": None}
    for subcommand in command["options"]:
        for option in subcommand["options"]:
            assert option.pop("required") is False
        if not subcommand["options"]:
            del subcommand["options"]
    await club.restart()
    assert registrations(club) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        lambda club: club.env.backend.commands.clear(),
        lambda club: eights(club)["options"].pop(),
        lambda club: eights(club)["options"][0]["options"][0].update(required=True),
        lambda club: eights(club).update(default_member_permissions="0"),
        lambda club: eights(club, "eights-settings").update(default_member_permissions=None),
    ],
)
async def test_commands_that_discord_lacks_or_has_otherwise_are_registered(club, change):
    change(club)
    await club.restart()
    assert registrations(club) == 2
    assert (await club.slash(club.ann, "help")).response.ephemeral


async def test_a_changed_translation_is_registered(club, monkeypatch):
    monkeypatch.setattr(language_for("de").catalogue, "gettext", lambda message: "Anders")
    await club.restart()
    assert registrations(club) == 2
    assert eights(club)["description_localizations"]["de"] == "Anders"


class WithAnActivity(Loopback):
    """simcord has no Entry Point commands, nor the routes for one command."""

    def __init__(self, *commands):
        super().__init__()
        self.commands = {one["id"]: one | {"application_id": "42"} for one in commands}
        self.changes = 0

    async def _route(self, request):
        path, method = request.match_info["path"], request.method
        if "/commands" not in path:
            return await super()._route(request)
        body = await request.json() if request.body_exists else None
        check_request(method, path, dict(request.query), body)
        if method == "GET":
            return reply(list(self.commands.values()))
        self.changes += 1
        if method == "PUT":
            return reply({"message": "It would remove the Entry Point", "code": 50240}, 400)
        if method == "DELETE":
            del self.commands[path.rpartition("/")[2]]
            return web.Response(status=204)
        new_id = str(100 + self.changes)
        self.commands[new_id] = body | {"id": new_id, "application_id": "42"}
        return reply(self.commands[new_id], 201)


async def test_commands_are_registered_beside_an_entry_point(settings, monkeypatch):
    launch = {"id": "1", "type": 4, "name": "launch", "description": "Launch", "handler": 2}
    stale = {"id": "2", "type": 1, "name": "old", "description": "Of another program"}
    changes = []
    async with WithAnActivity(launch, stale) as server:
        monkeypatch.setattr(discord.http.Route, "BASE", server.base)
        for _ in range(2):
            async with create_bot(settings) as bot:
                await bot.login(TOKEN)
            changes.append(server.changes)
    named = {one["name"]: one for one in server.commands.values()}
    assert sorted(named) == ["eights", "eights-moderate", "eights-settings", "launch"]
    assert launch.items() <= server.commands["1"].items()
    assert named["eights"]["contexts"] == [0, 1]
    assert changes == [4, 4]  # the second start changed nothing
