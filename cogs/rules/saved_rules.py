"""Saving rules under a name, picking them, and deleting them."""

from discord import ui
from discord.app_commands import Choice

from cogs.common.i18n import say
from cogs.common.ids import AGREED, ButtonId
from cogs.common.panels import LONGEST_CHOICE
from cogs.common.ui.names import escaped
from cogs.common.ui.parts import Button, Screen, button, form, question
from cogs.common.ui.presets import preset_summary, preset_title
from cogs.common.ui.words import headed, sentences
from engine.rules import PRESETS
from engine.table.saved_rules import LONGEST_NAME, SavedRules, name_key

MOST_CHOICES = 25


def name_form(press: ButtonId) -> ui.Modal:
    hint = say("Everyone on this server can pick it.")
    return form(say("Save these rules"), press, say("Name"), hint, LONGEST_NAME)


def saved_words(name: str, *, replaced: bool) -> str:
    name = escaped(name)
    return sentences(
        say("Saved as **{name}**, replacing your earlier ones.", name=name)
        if replaced
        else say("Saved as **{name}**.", name=name),
        say(
            "Anyone here can pick them under `rules` in `/eights start` or `/eights challenge`. "
            "Pick them in `/eights help` to read or delete them."
        ),
    )


def picker_lines(saved: list[SavedRules]) -> dict[str, str]:
    """What the picker shows for each name."""
    own = {one.name: say("{name}: saved on this server", name=one.name) for one in saved}
    presets = {name: headed(preset_title(name), preset_summary(name)) for name in PRESETS}
    return {name: line[:LONGEST_CHOICE] for name, line in (own | presets).items()}


def picker(saved: list[SavedRules], typed: str) -> list[Choice[str]]:
    """The server's own rules first, as nobody could guess them. Typing brings up the rest."""
    wanted, lines = name_key(typed), picker_lines(saved)
    by_name = [name for name in lines if wanted in name_key(name)]
    by_summary = [name for name in PRESETS if wanted in name_key(lines[name])]
    names = list(dict.fromkeys(by_name + by_summary))[:MOST_CHOICES]
    return [Choice(name=lines[name], value=name) for name in names]


def delete_button(saved: SavedRules) -> Button:
    return button(say("Delete these rules…"), ButtonId("unsave", step=saved.id))


def delete_question(saved: SavedRules) -> Screen:
    return question(
        say(
            "Delete **{name}** for everyone on this server? Games in progress carry on.",
            name=escaped(saved.name),
        ),
        say("Delete"),
        ButtonId("unsave", step=saved.id, argument=AGREED),
    )


def deleted(saved: SavedRules) -> Screen:
    return Screen(say("**{name}** has been deleted.", name=escaped(saved.name)))
