import pytest

from cogs.screens.language import language_for


def registrations(club):
    return len(club.requests_since(0, "PUT", "/commands"))


def eights(club):
    [command] = club.env.backend.commands[None].values()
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


@pytest.mark.parametrize(
    "change",
    [
        lambda club: club.env.backend.commands.clear(),
        lambda club: eights(club)["options"].pop(),
        lambda club: eights(club)["options"][0]["options"][0].update(required=True),
        lambda club: eights(club).update(default_member_permissions="0"),
    ],
)
async def test_commands_that_discord_lacks_or_has_otherwise_are_registered(club, change):
    change(club)
    await club.restart()
    assert registrations(club) == 2
    assert (await club.slash(club.ann, "rules")).response.ephemeral


async def test_a_changed_translation_is_registered_though_discord_lists_none(club, monkeypatch):
    def without_translations(node):
        node.pop("name_localizations", None)
        node.pop("description_localizations", None)
        for child in (*node.get("options", ()), *node.get("choices", ())):
            without_translations(child)

    without_translations(eights(club))
    await club.restart()
    assert registrations(club) == 1
    monkeypatch.setattr(language_for("de").catalogue, "gettext", lambda message: "Anders")
    await club.restart()
    assert registrations(club) == 2
    assert eights(club)["description_localizations"]["de"] == "Anders"
