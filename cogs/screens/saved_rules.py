"""Saving rules under a name, picking them, and deleting them."""

from discord import ui
from discord.app_commands import Choice

from cogs.screens.card_words import PRESET_TITLES
from cogs.screens.ids import AGREED, Press
from cogs.screens.names import escaped
from cogs.screens.parts import Button, Screen, button, form, question
from engine.rules import PRESETS
from model.saved_rules import LONGEST_NAME, SavedRules, name_key

MOST_CHOICES = 25
LONGEST_CHOICE = 100


def name_form(press: Press) -> ui.Modal:
    hint = "Everyone on this server can pick it."
    return form("Save these rules", press, "Name", hint, LONGEST_NAME)


def saved_words(name: str, *, replaced: bool) -> str:
    return (
        f"Saved as **{escaped(name)}**{', in place of your earlier ones' if replaced else ''}. "
        "Anyone here can pick them under `rules` in `/eights start` or `/eights challenge`. "
        "`/eights rules` explains them, and lets you delete them."
    )


def picker_lines(saved: list[SavedRules]) -> dict[str, str]:
    """What the picker shows for each name."""
    own = {one.name: f"{one.name}: saved on this server" for one in saved}
    presets = {name: f"{title}: {PRESETS[name].summary}" for name, title in PRESET_TITLES.items()}
    return {name: line[:LONGEST_CHOICE] for name, line in (own | presets).items()}


def picker(saved: list[SavedRules], typed: str) -> list[Choice[str]]:
    """The server's own rules first, as nobody could guess them. Typing brings up the rest."""
    wanted, lines = name_key(typed), picker_lines(saved)
    by_name = [name for name in lines if wanted in name_key(name)]
    by_summary = [name for name in PRESETS if wanted in name_key(lines[name])]
    names = list(dict.fromkeys(by_name + by_summary))[:MOST_CHOICES]
    return [Choice(name=lines[name], value=name) for name in names]


def delete_button(saved: SavedRules) -> Button:
    return button("Delete these rules…", Press("unsave", step=saved.id))


def delete_question(saved: SavedRules) -> Screen:
    return question(
        f"Delete **{escaped(saved.name)}** for everyone on this server? Games under way go on.",
        "Delete",
        Press("unsave", step=saved.id, argument=AGREED),
    )


def deleted(saved: SavedRules) -> Screen:
    return Screen(f"**{escaped(saved.name)}** has been deleted.")
