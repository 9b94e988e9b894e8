"""A series' standings and champion, what a moderator can do with it, and the list of them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from discord import ButtonStyle, Object, ui

from cogs.common.i18n import say, say_n
from cogs.common.ids import AGREED, ButtonId
from cogs.common.panels import Panel, footer, menu
from cogs.common.ui.names import escaped, escaped_names
from cogs.common.ui.parts import (
    BLURPLE,
    GOLD,
    Part,
    Screen,
    button,
    dotted,
    form,
    lines,
    pager,
    question,
    row,
    small,
)
from cogs.common.ui.presets import preset_summary, preset_title
from cogs.common.ui.words import channel_mention, date_and_countdown, placed, point_count
from engine.rules import PRESETS
from engine.table.table import Person
from engine.tournament.series import Series, SeriesStanding
from engine.tournament.start_times import LONGEST_START
from engine.tournament.tournament import LONGEST_NAME, Tournament

Action = Literal["page", "manage", "time", "name", "game", "skip", "stop", "ping", "champion"]
PAGE_SIZE = 15


class Warnings(NamedTuple):
    """What the bot can't do on this server, each with how to mend it."""

    event: str | None
    ping: str | None
    champion: str | None


def _press(series: Series, action: Action, answer: str = "") -> ButtonId:
    return ButtonId("night", series.id, 0, f"{action}.{answer}" if answer else action)


def _heading(series: Series, current: Tournament | None) -> str:
    when = say("This game night has stopped.")
    if current and current.phase == "sign_up":
        when = say("Next: {when}", when=date_and_countdown(current.starts_at or 0))
    elif current:
        when = say("This week's is being played now.")
    return lines(f"### 📅 {escaped(series.name)}", dotted(when, channel_mention(series.channel_id)))


def standings_screen(
    series: Series,
    current: Tournament | None,
    champion: Person | None,
    standings: Sequence[SeriesStanding],
    page: int,
    *,
    may_manage: bool,
) -> Screen:
    shown, pages = pager(list(enumerate(standings, 1)), page, PAGE_SIZE, _press(series, "page"))
    names = escaped_names(*(one.person for _, one in shown))
    entries = [
        dotted(
            f"{placed(place)} {name}",
            f"👑 {one.titles}" if one.titles else None,
            point_count(one.points),
            say_n("{count} night", "{count} nights", one.nights),
        )
        for (place, one), name in zip(shown, names, strict=True)
    ]
    return Screen(
        _heading(series, current),
        say("👑 Reigning champion: **{name}**", name=escaped_names(champion)[0])
        if champion
        else None,
        lines(*entries, small(say("Ranked by titles, then by points.")))
        if entries
        else say("No results yet."),
        pages,
        row(button(say("Manage…"), _press(series, "manage")) if may_manage else None),
        accent=GOLD,
    )


def _role_menu(series: Series, action: Action, role_id: int | None, panel: Panel) -> Part | None:
    return row(
        ui.RoleSelect[Screen](
            custom_id=str(_press(series, action)),
            placeholder=say("No role"),
            min_values=0,
            default_values=[Object(role_id)] if role_id else [],
            id=1000 + (panel.nonce % 10**8) * 2 + (action == "ping"),  # as in `menu`
        )
    )


def _warning(text: str | None) -> str | None:
    return text and f"⚠️ {text}"


def manage_screen(
    series: Series, current: Tournament | None, warnings: Warnings, panel: Panel
) -> Screen:
    games = {name: (preset_title(name), preset_summary(name)) for name in PRESETS}
    is_plain = series.config.rules == PRESETS[series.config.preset].rules
    may_skip = current is not None and current.phase == "sign_up"
    return Screen(
        _heading(series, current),
        row(
            button(
                say("Start again…") if series.is_stopped else say("Time…"), _press(series, "time")
            ),
            button(say("Name…"), _press(series, "name")),
        ),
        menu(
            panel,
            _press(series, "game"),
            games,
            series.config.preset if is_plain else None,
            prompt=say("Change the game…"),
        ),
        lines(say("Role to ping with the reminder:"), _warning(warnings.ping)),
        _role_menu(series, "ping", series.ping_role_id, panel),
        lines(say("Role that passes to each new champion:"), _warning(warnings.champion)),
        _role_menu(series, "champion", series.champion_role_id, panel),
        warnings.event
        and lines(say("Each week can be an event on this server."), _warning(warnings.event)),
        row(
            button(say("Skip a week…"), _press(series, "skip")) if may_skip else None,
            None
            if series.is_stopped
            else button(say("Stop…"), _press(series, "stop"), ButtonStyle.danger),
        ),
        footer(panel, say("Changes are saved right away.")),
        accent=BLURPLE,
    )


def time_form(series: Series) -> ui.Modal:
    hint = say("In the server's time zone, like Friday 20:00.")
    return form(series.name, _press(series, "time"), say("Day and time"), hint, LONGEST_START)


def name_form(series: Series) -> ui.Modal:
    hint = say("Everyone on this server can see it.")
    return form(series.name, _press(series, "name"), say("Name"), hint, LONGEST_NAME)


def skip_question(series: Series, current: Tournament) -> Screen:
    """Its button names the week, so that a double click can't skip two."""
    text = say(
        "Skip **{name}** on {when}? People will need to enter the next one afresh.",
        name=escaped(series.name),
        when=date_and_countdown(current.starts_at or 0),
    )
    return question(text, say("Skip it"), _press(series, "skip", str(current.id)))


def stop_question(series: Series) -> Screen:
    text = say(
        "Stop **{name}**? Its open sign-up closes, and its standings stay.",
        name=escaped(series.name),
    )
    return question(text, say("Stop it"), _press(series, "stop", AGREED))


def list_screen(running: Sequence[tuple[Series, Tournament | None]], warnings: str) -> Screen:
    entries = [
        ui.Section[Screen](
            _heading(series, current), accessory=button(say("Manage…"), _press(series, "manage"))
        )
        for series, current in running
    ]
    return Screen(
        *entries,
        say("To add a game night, use `/eights tournament` with `at` and `weekly`."),
        warnings,
        accent=BLURPLE,
    )
