"""Saving rules under a name, picking them, and deleting them."""

from discord import ButtonStyle, ui
from discord.app_commands import Choice

from cogs.screens.card_words import PRESET_TITLES
from cogs.screens.ids import AGREED, Press
from cogs.screens.names import escaped
from cogs.screens.parts import Button, Screen, button, row
from engine.rules import PRESETS
from model.saved_rules import LONGEST_NAME, SavedRules, name_key

MOST_CHOICES = 25
LONGEST_CHOICE = 100


def name_form(table_id: int) -> ui.Modal:
    form = ui.Modal(title="Save these rules", custom_id=str(Press("save", table_id)))
    box = ui.TextInput[ui.Modal](custom_id="name", max_length=LONGEST_NAME)
    form.add_item(
        ui.Label(text="Name", description="Everyone on this server can pick it.", component=box)
    )
    form.stop()  # it is routed by id, like a button
    return form


def saved_words(name: str, *, replaced: bool) -> str:
    return (
        f"Saved as **{escaped(name)}**{', in place of your earlier ones' if replaced else ''}. "
        "Anyone here can pick them under `rules` in `/eights start` or `/eights challenge`."
    )


def picker(saved: list[SavedRules], typed: str) -> list[Choice[str]]:
    """The server's own rules first. If they are too many, typing brings up the rest."""
    wanted = name_key(typed)
    own = [
        Choice(name=f"{one.name}: saved on this server", value=one.name)
        for one in saved
        if wanted in name_key(one.name)
    ]
    lines = {name: f"{title}: {PRESETS[name].summary}" for name, title in PRESET_TITLES.items()}
    presets = [
        Choice(name=line[:LONGEST_CHOICE], value=name)
        for name, line in lines.items()
        if wanted in name_key(line)
    ]
    presets.sort(key=lambda choice: wanted not in name_key(choice.value))
    return own[: MOST_CHOICES - len(presets)] + presets


def delete_button(saved: SavedRules) -> Button:
    return button("Delete these rules…", Press("unsave", step=saved.id))


def delete_question(saved: SavedRules) -> Screen:
    return Screen(
        f"Delete **{escaped(saved.name)}** for everyone on this server? Games under way go on.",
        row(
            button("Delete", Press("unsave", step=saved.id, argument=AGREED), ButtonStyle.danger),
            button("Cancel", Press("cancel")),
        ),
    )


def deleted(saved: SavedRules) -> Screen:
    return Screen(f"**{escaped(saved.name)}** has been deleted.")
