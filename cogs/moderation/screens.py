"""A moderator's private panels. People are shown by mention, which no name can disguise."""

from collections.abc import Sequence
from typing import Literal

from discord import ButtonStyle, SelectOption, ui

from cogs.common.i18n import say, say_n
from cogs.common.ids import AGREED, ButtonId
from cogs.common.ui.names import escaped
from cogs.common.ui.parts import (
    BLURPLE,
    Button,
    Screen,
    button,
    dotted,
    lines,
    pager,
    question,
    row,
    small,
)
from cogs.common.ui.words import from_now, go_there, headed, in_a_row, mention, more_people
from cogs.play import table_labels
from cogs.tournaments import tournament_label, tournament_stage
from engine.settings import ModeratedPlayers
from engine.table.table import Table
from engine.tournament.tournament import Tournament

# As in a button's id. A "bar" is a ban from playing, and not one from the server.
Action = Literal["hide", "show", "bar", "unbar", "unseat"]
PAGE_SIZE = 10
MOST_NAMED = 15


def menu_value(one: Table | Tournament) -> str:
    return f"{'table' if isinstance(one, Table) else 'tournament'}.{one.id}"


def server_screen(
    tournaments: Sequence[tuple[Tournament, str]],
    tables: Sequence[tuple[Table, str]],
    moderated: ModeratedPlayers | None,
    page: int,
) -> Screen:
    """Each game comes with the link to its message. A channel's moderator gets no `moderated`."""
    running: list[tuple[Table | Tournament, str]] = [*tournaments, *tables]
    shown, buttons = pager(running, page, PAGE_SIZE, ButtonId("moderate"))
    entries, options = [], []
    for place, (one, link) in enumerate(shown, 1):
        if isinstance(one, Table):
            label = table_labels([one])[0]
            state = say_n(
                "{count} player, opened {when}",
                "{count} players, opened {when}",
                len(one.user_ids),
                when=from_now(one.opened_at),
            )
        else:
            label, state = tournament_label(one), tournament_stage(one)
        entries.append(dotted(f"{place}. {headed(escaped(label), state)}", go_there(link)))
        options.append(SelectOption(label=f"{place}. {label}"[:100], value=menu_value(one)))
    press = ButtonId("moderate", argument=".")
    menu = ui.Select[Screen](custom_id=str(press), options=options, placeholder=say("End a game…"))
    if moderated is None:
        heading, people = say("### Games in this channel: {number}", number=len(running)), None
    else:
        heading = say("### Games on this server: {number}", number=len(running))
        people = lines(
            _people(say("Hidden from the leaderboard"), moderated.hidden),
            _people(say("Banned from playing"), moderated.banned),
            small(say("To hide, ban or unban someone, use `/eights-moderate` with `player`.")),
        )
    more = [
        button(say("Game nights…"), ButtonId("night")),
        button(say("Download…"), ButtonId("download")),
    ]
    return Screen(
        lines(heading, *entries),
        row(menu) if options else None,
        buttons,
        people,
        row(*more) if moderated else None,
        accent=BLURPLE,
    ).cut_to_fit()


def _people(heading: str, user_ids: Sequence[int | None]) -> str | None:
    named = [mention(user_id) for user_id in user_ids if user_id][:MOST_NAMED]
    rest = len(user_ids) - len(named)
    if rest and named:
        named.append(more_people(rest))
    elif rest:
        named.append(say_n("{count} account", "{count} accounts", rest))
    return headed(f"**{heading}**", in_a_row(named)) if user_ids else None


def person_screen(
    user_id: int, links: Sequence[str], *, hidden: bool | None, banned: bool
) -> Screen:
    """`links` lead to their tables. `hidden` is None if they have never played here."""

    def action(label: str, name: Action, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return button(label, ButtonId("moderate", argument=f"{name}.{user_id}"), style)

    boards = {
        None: say("Has never played here, so isn't on the leaderboard."),
        True: say("**Hidden from the leaderboard.** Their results are kept."),
        False: say("Shown on the leaderboard."),
    }[hidden]
    hide = action(say("Hide from the leaderboard"), "hide")
    show = action(say("Show on the leaderboard"), "show")
    ban = action(say("Ban from playing"), "bar", ButtonStyle.danger)
    unban = action(say("Unban"), "unbar")
    unseat = action(say("Remove from their tables"), "unseat", ButtonStyle.danger)
    at_tables = say_n("At {count} table:", "At {count} tables:", len(links))
    return Screen(
        lines(f"### <@{user_id}>", boards),
        None if hidden is None else row(show if hidden else hide),
        say("**Banned from playing** on this server.")
        if banned
        else say(
            "Allowed to play. A ban also removes them from their tables and tournaments here."
        ),
        row(unban if banned else ban),
        lines(at_tables, *links[:MOST_NAMED]) if links else None,
        row(unseat) if links else None,
        accent=BLURPLE,
    )


def unseat_question(action: Action, user_id: int, tables: Sequence[Table]) -> Screen:
    """A bar can be lifted, but a seat is not given back."""
    return question(
        lines(
            say("Remove {name} from these games for good?", name=mention(user_id)),
            *(f"- {label}" for label in table_labels(tables[:MOST_NAMED], escaped)),
        ),
        say("Ban from playing") if action == "bar" else say("Remove"),
        ButtonId("moderate", argument=f"{action}.{user_id}.{AGREED}"),
    )
