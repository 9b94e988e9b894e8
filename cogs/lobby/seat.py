"""The private screen of someone in a lobby, which becomes their hand. The host's has more."""

from discord import ButtonStyle

from cogs.common.i18n import say
from cogs.common.ids import id_at
from cogs.common.ui.parts import BLURPLE, Part, Screen, button, lines, row, tab
from cogs.common.ui.presets import preset_title
from cogs.common.ui.teams import marked_team_name
from cogs.play import help_button, refresh_button
from engine.rules import MIN_SEATS
from engine.table.config import differences
from engine.table.rematch import head_count
from engine.table.state import TableView

COMMON_GAMES = ("party", "casual", "standard")


def seated_screen(view: TableView, text: str, *controls: Part | None) -> Screen:
    table, heading = view.table, say("### You're in!")
    if table.rules.teams and view.seat is not None:
        team = marked_team_name(table.rules.side_of(view.seat))
        heading = say("### You're on {team}!", team=team)
        other_side = str(1 - table.rules.side_of(view.seat))
        controls = (*controls, row(button(say("Switch team"), id_at(view, "join", other_side))))
    return Screen(
        lines(heading, text),
        *controls,
        row(refresh_button(view), help_button(view), button(say("Leave"), id_at(view, "leave"))),
        accent=BLURPLE,
    )


def seat_screen(view: TableView, *, offers_strangers: bool) -> Screen:
    table, count = view.table, head_count(view.table)
    is_host = view.seat == table.seat_of(table.host_id or 0)
    is_alone = len(table.seats) < MIN_SEATS and not count
    if count:
        text = say(
            "**{present} of {expected}** so far. I'll deal as soon as everyone's in.",
            **count._asdict(),
        )
    elif not is_host:
        text = say("Your cards will show up here when the host starts the game.")
    elif is_alone:
        text = say("Nobody else yet. Warm up against bots, and friends can drop in.")
    else:
        text = say("Press **Start** when everyone's in.")
    if not is_host:
        return seated_screen(view, text)
    # It stands above the others, which then stay where they are when it goes.
    search = button(say("Find players anywhere"), id_at(view, "search"), emoji="🌍")
    controls = _hosts_controls(view, is_alone=is_alone)
    return seated_screen(
        view, text, row(search if is_alone and offers_strangers else None), *controls
    )


def _hosts_controls(view: TableView, *, is_alone: bool) -> list[Part | None]:
    """Start and Warm up take turns, as nobody is sorry to get the one for the other."""
    config, teams = view.table.config, view.table.rules.teams
    is_plain = not (differences(config) or config.name)
    games = [
        tab(
            preset_title(name),
            id_at(view, "switch", f"preset.{name}"),
            chosen=is_plain and name == config.preset,
        )
        for name in COMMON_GAMES
    ]
    go = button(say("Start"), id_at(view, "start"), ButtonStyle.success)
    if is_alone:
        go = button(say("Warm up"), id_at(view, "warmup"), ButtonStyle.success)
    return [
        row(go, button(say("Add bot"), id_at(view, "house"))),
        row(*games),
        row(
            tab(say("Teams"), id_at(view, "switch", f"teams.{not teams}".lower()), chosen=teams),
            button(say("Shuffle"), id_at(view, "shuffle")) if teams else None,
            button(say("Options"), id_at(view, "options")),
        ),
    ]
