"""A moderator's private panels. People are shown by mention, which no name can disguise."""

from collections.abc import Sequence

from discord import ButtonStyle, SelectOption, ui

from cogs.screens.ids import Press
from cogs.screens.names import escaped
from cogs.screens.notices import labels
from cogs.screens.parts import BLURPLE, Button, Screen, button, lines, pager, row, small
from cogs.screens.tournament import stage
from cogs.screens.tournament_notices import tournament_label
from cogs.screens.words import counted, from_now
from model.server import Sanctions
from model.table import Table
from model.tournament import Tournament

DEEDS = ("hide", "show", "bar", "unbar", "unseat")
A_PAGE = 10
MOST_NAMED = 15


def value_of(one: Table | Tournament) -> str:
    return f"{'table' if isinstance(one, Table) else 'tournament'}.{one.id}"


def server_screen(
    tournaments: Sequence[tuple[Tournament, str]],
    tables: Sequence[tuple[Table, str]],
    sanctions: Sanctions,
    page: int,
) -> Screen:
    """Each tournament and table comes with the link to its message."""
    running: list[tuple[Table | Tournament, str]] = [*tournaments, *tables]
    shown, buttons = pager(running, page, A_PAGE, Press("moderate"))
    entries, options = [], []
    for place, (one, link) in enumerate(shown, 1):
        if isinstance(one, Table):
            label = labels([one])[0]
            state = f"{counted(len(one.user_ids), 'player')}, opened {from_now(one.opened_at)}"
        else:
            label, state = tournament_label(one), stage(one)
        entries.append(f"{place}. {escaped(label)}: {state} · [Go there]({link})")
        options.append(SelectOption(label=f"{place}. {label}"[:100], value=value_of(one)))
    press = Press("moderate", argument=".")
    menu = ui.Select[Screen](custom_id=str(press), options=options, placeholder="End one…")
    return Screen(
        lines(f"### Running on this server: {len(running) or 'nothing'}", *entries),
        row(menu) if options else None,
        buttons,
        lines(
            _people("Hidden from the boards", sanctions.hidden),
            _people("Barred from play", sanctions.barred),
        ),
        small("To hide or bar someone, or to undo that, name them: `/eights moderate player`"),
        accent=BLURPLE,
    ).cut_to_fit()


def _people(heading: str, user_ids: Sequence[int | None]) -> str | None:
    named = [f"<@{user_id}>" for user_id in user_ids if user_id][:MOST_NAMED]
    rest = len(user_ids) - len(named)
    unnamed = [f"{rest} more" if named else counted(rest, "account")] if rest else []
    return f"**{heading}:** {', '.join(named + unnamed)}" if user_ids else None


def person_screen(
    user_id: int, links: Sequence[str], *, hidden: bool | None, barred: bool
) -> Screen:
    """`links` lead to their tables. `hidden` is None if they have never played here."""

    def deed(label: str, name: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return button(label, Press("moderate", argument=f"{name}.{user_id}"), style)

    boards = {
        None: "Has never played here, so is on no board.",
        True: "**Hidden from the boards.** Their record is kept.",
        False: "Shown on the boards.",
    }[hidden]
    hide = deed("Show on the boards", "show") if hidden else deed("Hide from the boards", "hide")
    bar = (
        deed("Lift the bar", "unbar")
        if barred
        else deed("Bar from play", "bar", ButtonStyle.danger)
    )
    return Screen(
        lines(f"### <@{user_id}>", boards),
        None if hidden is None else row(hide),
        "**Barred from play** on this server."
        if barred
        else "May play. A bar also removes them from their tables and tournaments here.",
        row(bar),
        lines(f"At {counted(len(links), 'table')}:", *links[:MOST_NAMED]) if links else None,
        row(deed("Remove from their tables", "unseat", ButtonStyle.danger)) if links else None,
        accent=BLURPLE,
    )
