"""The daily's own screens: the end of a deal, a whole run, past runs, and the result to share."""

from discord import ButtonStyle

from cogs.screens import results
from cogs.screens.achievements import earned_line
from cogs.screens.dates import full_date, short_date
from cogs.screens.faces import Faces
from cogs.screens.ids import Press
from cogs.screens.names import escaped_names
from cogs.screens.options import Panel, menu
from cogs.screens.parts import (
    GOLD,
    GREY,
    Button,
    Screen,
    button,
    dotted,
    lines,
    press_at,
    row,
    rows,
    small,
)
from cogs.screens.words import counted, from_now, placed, signed
from model.boards import DAILY_DEALS, DailyHistory, DailyRun, PastRun, Standing
from model.periods import midnight_after
from model.results import margin
from model.state import TableView
from model.table import Person, Table


def _title(day: int) -> str:
    return f"Daily of {full_date(day)}"


def _closing_time(day: int) -> str:
    midnight = midnight_after(day)
    return f"<t:{midnight:.0f}:t> ({from_now(midnight)})"


def deal_heading(table: Table) -> str:
    assert table.daily_day is not None
    return lines(
        f"**Daily: deal {table.daily_deal} of {DAILY_DEALS}**",
        small(
            "Beat the expert by as many points as you can. "
            f"Open until {_closing_time(table.daily_day)}."
        ),
    )


def run_button(day: int, label: str = "My run") -> Button:
    return button(label, Press("run", argument=str(day)))


def deal_over_screen(view: TableView, faces: Faces) -> Screen:
    table, game = view.table, view.game
    assert table.daily_day is not None
    if game is None or game.last_hand is None:
        return Screen(
            "### This daily has closed\n`/eights daily` has today's deals.",
            row(run_button(table.daily_day)),
            accent=GREY,
        )
    last = table.daily_deal == DAILY_DEALS
    onward = button(
        "See my result" if last else "Next deal", press_at(view, "daily"), ButtonStyle.success
    )
    return Screen(
        f"### Deal {table.daily_deal} of {DAILY_DEALS}: {signed(margin(game.last_hand, 0))}",
        results.hand_result(view, game, faces),
        earned_line(view),
        row(onward, None if last else run_button(table.daily_day)),
        accent=GOLD,
    )


def _squares(run: DailyRun) -> str:
    played = "".join("🟩" if one > 0 else "🟥" if one < 0 else "🟨" for one in run.margins)
    return played + "⬜" * (DAILY_DEALS - len(run.margins))


def _streak(run: DailyRun) -> str | None:
    return f"🔥 {run.streak}-day streak" if run.streak else None


def _against_the_best(run: DailyRun) -> str | None:
    if run.best_before is None:
        return None
    best = signed(run.best_before)
    if run.is_new_best:
        return f"🌟 **A new personal best!** Your best before this was {best}."
    return small(f"Your best before this run: {best}")


def run_screen(run: DailyRun, standing: Standing | None, today: int) -> Screen:
    is_over = run.day < today
    progress = None if run.finished else f"{len(run.margins)} of {DAILY_DEALS} deals"
    place = f"place {standing.place}{'' if is_over else ' so far'}" if standing else None
    looking_back = [
        button(f"{verb.capitalize()} {number}", Press(verb, table_id))
        for number, table_id in enumerate(run.table_ids[: len(run.margins)], start=1)
        for verb in ("review", "record")
    ]
    if len(run.table_ids) > len(run.margins):  # midnight cut the last deal short
        number = len(run.table_ids)
        looking_back.append(button(f"Record {number}", Press("record", run.table_ids[-1])))
    # It names a deal of this run, so that after midnight it does not start the next day's.
    play_on = button("Play on", Press("daily", max(run.table_ids, default=0)), ButtonStyle.success)
    return Screen(
        lines(f"### {_title(run.day)}", f"## {_squares(run)} {signed(sum(run.margins))}"),
        lines(
            dotted(*map(signed, run.margins)) if run.margins[1:] else None,
            dotted(progress, place, _streak(run), "shared" if run.shared else None),
            _against_the_best(run),
        ),
        *(rows(looking_back, 2) if is_over else ()),
        row(
            button("Share", Press("share", argument=str(run.day)), ButtonStyle.success)
            if run.finished and not run.shared
            else None,
            None if run.finished or is_over else play_on,
            run_button(run.previous_day, "Previous run") if run.previous_day else None,
            button("History", Press("history")),
        ),
        None
        if is_over
        else small(
            f"New deals come at {_closing_time(run.day)}. Review and Record open then, "
            "under My last run on the daily board."
        ),
        accent=GOLD,
    )


def _past_run(run: PastRun, today: int) -> str:
    is_finished, place = run.deals == DAILY_DEALS, None
    if run.place and run.day == today:
        place = f"place {run.place} so far"
    elif run.place:
        place = placed(run.place) if is_finished and run.place <= 3 else f"place {run.place}"
    progress = None if is_finished else f"{run.deals} of {DAILY_DEALS} deals"
    return dotted(short_date(run.day), f"**{signed(run.margin)}**", progress or place)


def history_screen(history: DailyHistory, today: int, showing: int) -> Screen:
    """`showing` differs each time, so that the menu does not keep its last choice."""
    best = None
    if history.best:
        day, total = history.best
        best = f"🌟 Your personal best is **{signed(total)}**, on {full_date(day)}."
    days = {str(run.day): (full_date(run.day), None) for run in history.runs}
    return Screen(
        lines("### Your dailies", best),
        lines(*(_past_run(run, today) for run in history.runs)),
        menu(Panel("", showing), Press("run"), days, prompt="Open a day…"),
        row(
            button("Newer", Press("history", step=history.page - 1)) if history.page else None,
            button("Older", Press("history", step=history.page + 1)) if history.has_older else None,
        ),
        accent=GOLD,
    )


def shared_screen(person: Person, run: DailyRun) -> Screen:
    """Says nothing about any card, nor how much any one deal was worth."""
    return Screen(
        lines(
            f"**{escaped_names(person)[0]}** · {_title(run.day)}",
            f"## {_squares(run)} {signed(sum(run.margins))}",
            dotted(_streak(run), "🌟 A new personal best" if run.is_new_best else None),
            small(
                f"The same {counted(DAILY_DEALS, 'deal')} for everyone here, against the expert."
            ),
        ),
        row(button("Play today's", Press("daily"), ButtonStyle.primary)),
        accent=GOLD,
    )
