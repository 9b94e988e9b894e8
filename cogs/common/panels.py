"""Private panels of menus, which save each choice at once."""

from collections.abc import Awaitable, Mapping
from typing import NamedTuple
from zlib import crc32

from discord import SelectOption, ui

from cogs.common.i18n import languages, own_name, say
from cogs.common.ids import ButtonId
from cogs.common.refusals import NOT_SAVED, UserError, refusal_words
from cogs.common.reply import Reply
from cogs.common.ui.parts import Part, row, small
from cogs.common.ui.words import sentences
from engine.refusals import Refusal
from storage.errors import StorageUnavailable

LONGEST_CHOICE = 100
MenuOptions = Mapping[str, tuple[str, str | None]]


class Panel(NamedTuple):
    page: str
    nonce: int  # differs each time that the panel is drawn
    problem: str | None = None  # why the last choice was not taken


def menu(
    panel: Panel,
    press: ButtonId,
    offered: MenuOptions,
    chosen: str | None = None,
    prompt: str | None = None,
) -> Part | None:
    options = [
        SelectOption(
            label=label[:LONGEST_CHOICE],
            value=value,
            default=value == chosen,
            description=note and note[:LONGEST_CHOICE],
        )
        for value, (label, note) in offered.items()
    ]
    # A new numeric id each time, or a client may go on showing the last choice.
    identity = 1000 + crc32(f"{press}{panel.nonce}".encode()) % 10**9
    return row(ui.Select(custom_id=str(press), options=options, placeholder=prompt, id=identity))


def footer(panel: Panel, note: str) -> str:
    return sentences(say("⚠️ **Not changed.**"), panel.problem) if panel.problem else small(note)


def language_choices() -> MenuOptions:
    return {code: (own_name(language), None) for code, language in languages().items()}


async def apply_change(reply: Reply, page: str, change: Awaitable[object] | None = None) -> Panel:
    """A change that fails says so on the redrawn panel, whose menus then show what is saved."""
    panel = Panel(page, reply.interaction.id)
    try:
        if change:
            await change
    except (Refusal, UserError) as refusal:
        return panel._replace(problem=refusal_words(refusal))
    except StorageUnavailable:
        return panel._replace(problem=NOT_SAVED())
    return panel
