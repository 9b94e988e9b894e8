"""The daily's own screens: the end of a deal, a whole run, past runs, and the result to share."""

from discord import ButtonStyle

from cogs.common.i18n import say, say_as, say_n
from cogs.common.ids import ButtonId, id_at
from cogs.common.panels import Panel, menu
from cogs.common.ui.faces import CardFaces
from cogs.common.ui.names import escaped_names
from cogs.common.ui.parts import GOLD, GREY, Button, Screen, button, dotted, lines, row, rows, small
from cogs.common.ui.words import (
    deals_done,
    full_date,
    placed,
    short_date,
    signed,
    time_and_countdown,
)
from cogs.play import ScreenMode, hand_result, record_label, review_label
from cogs.stats import earned_line
from engine.periods import midnight_after
from engine.standings.boards import DAILY_DEALS, DailyHistory, DailyRun, PastRun, Standing
from engine.table.results import margin
from engine.table.state import TableView
from engine.table.table import Person, Table


class DailyMode(ScreenMode):
    def applies_to(self, table: Table) -> bool:
        return table.daily is not None

    def private_screen(self, view: TableView, faces: CardFaces) -> Screen | None:
        return deal_over_screen(view, faces) if view.table.phase == "over" else None

    def heading(self, table: Table) -> str:
        assert table.daily
        goal = say(
            "Your score: the points left in the expert bot's hand, minus yours. Ends at {time}.",
            time=time_and_countdown(midnight_after(table.daily.day)),
        )
        title = say("**Daily: deal {deal} of {deals}**", deal=table.daily.number, deals=DAILY_DEALS)
        return lines(title, small(goal))

    def hand_button(self, table: Table) -> Button | None:
        return table.daily and run_button(table.daily.day)


def _title(day: int) -> str:
    return say("Daily · {date}", date=full_date(day))


def _place(place: int, *, is_final: bool) -> str:
    if is_final:
        return say("ranked #{place}", place=place)
    return say("ranked #{place} so far", place=place)


def run_button(day: int, label: str | None = None) -> Button:
    return button(label or say("My score"), ButtonId("run", argument=str(day)))


def deal_over_screen(view: TableView, faces: CardFaces) -> Screen:
    table, game = view.table, view.game
    assert table.daily
    if game is None or game.last_hand is None:
        return Screen(
            say("### This daily has ended\nPlay today's with `/eights daily`!"),
            row(run_button(table.daily.day)),
            accent=GREY,
        )
    deal, total = table.daily.number, signed(margin(game.last_hand, 0))
    is_last = deal == DAILY_DEALS
    label = say("See my result") if is_last else say("Next deal")
    onward = button(label, id_at(view, "daily"), ButtonStyle.success)
    return Screen(
        say("### Deal {deal} of {deals}: {margin}", deal=deal, deals=DAILY_DEALS, margin=total),
        hand_result(view, game, faces),
        earned_line(view),
        row(onward, None if is_last else run_button(table.daily.day)),
        accent=GOLD,
    )


def _scoreline(run: DailyRun) -> str:
    played = "".join("🟩" if one > 0 else "🟥" if one < 0 else "🟨" for one in run.margins)
    return f"## {played.ljust(DAILY_DEALS, '⬜')} {signed(sum(run.margins))}"


def _streak(run: DailyRun) -> str | None:
    return (
        say_n("🔥 {count}-day streak", "🔥 {count}-day streak", run.streak) if run.streak else None
    )


def _against_the_best(run: DailyRun) -> str | None:
    if run.best_before is None:
        return None
    best = signed(run.best_before)
    if run.is_new_best:
        return say("🌟 **New personal best!** Your old best was {best}.", best=best)
    return small(say("Your previous best: {best}", best=best))


def run_screen(run: DailyRun, standing: Standing | None, today: int) -> Screen:
    is_over = run.day < today
    progress = None if run.finished else deals_done(len(run.margins))
    place = _place(standing.place, is_final=is_over) if standing and run.margins else None
    shared = say_as("a daily's result", "shared") if run.shared else None
    per_deal = []
    for number, table_id in enumerate(run.table_ids, start=1):
        if number <= len(run.margins):  # a deal that midnight cut short has no review
            per_deal.append(button(f"{review_label()} {number}", ButtonId("review", table_id)))
        per_deal.append(button(f"{record_label()} {number}", ButtonId("record", table_id)))
    share = button(say("Share"), ButtonId("share", argument=str(run.day)), ButtonStyle.success)
    next_deals = say(
        "Next daily at {time}. After that, you can review these deals: press My last daily on the "
        "leaderboard.",
        time=time_and_countdown(midnight_after(run.day)),
    )
    # It names a deal of this run, so that after midnight it does not start the next day's.
    play_on = button(
        say("Keep playing"), ButtonId("daily", max(run.table_ids, default=0)), ButtonStyle.success
    )
    return Screen(
        lines(f"### {_title(run.day)}", _scoreline(run)),
        lines(
            dotted(*map(signed, run.margins)) if run.margins[1:] else None,
            dotted(progress, place, _streak(run), shared),
            _against_the_best(run),
        ),
        *(rows(per_deal, 2) if is_over else ()),
        row(
            share if run.finished and not run.shared else None,
            None if run.finished or is_over else play_on,
            run_button(run.previous_day, say("Previous daily")) if run.previous_day else None,
            button(say("History"), ButtonId("history")),
        ),
        None if is_over else small(next_deals),
        accent=GOLD,
    )


def _past_run(run: PastRun, today: int) -> str:
    is_finished, place = run.deals == DAILY_DEALS, None
    if run.place and run.day == today:
        place = _place(run.place, is_final=False)
    elif run.place:
        has_a_medal = is_finished and run.place <= 3
        place = placed(run.place) if has_a_medal else _place(run.place, is_final=True)
    progress = None if is_finished else deals_done(run.deals)
    return dotted(short_date(run.day), f"**{signed(run.margin)}**", progress or place)


def history_screen(history: DailyHistory, today: int, nonce: int) -> Screen:
    """`nonce` differs each time, so that the menu does not keep its last choice."""
    best = None
    if history.best:
        date, total = full_date(history.best[0]), signed(history.best[1])
        best = say("🌟 Personal best: **{margin}** on {date}", margin=total, date=date)
    days = {str(run.day): (full_date(run.day), None) for run in history.runs}
    newer = button(say("Newer"), ButtonId("history", step=history.page - 1))
    older = button(say("Older"), ButtonId("history", step=history.page + 1))
    return Screen(
        lines(say("### Your dailies"), best),
        lines(*(_past_run(run, today) for run in history.runs)),
        menu(Panel("", nonce), ButtonId("run"), days, prompt=say("Pick a day…")),
        row(newer if history.page else None, older if history.has_older else None),
        accent=GOLD,
    )


def shared_screen(person: Person, run: DailyRun) -> Screen:
    """Says nothing about any card, nor how much any one deal was worth."""
    about = say(
        "Everyone here gets the same {deals} deals against the expert bot. Your turn!",
        deals=DAILY_DEALS,
    )
    return Screen(
        lines(
            f"**{escaped_names(person)[0]}** · {_title(run.day)}",
            _scoreline(run),
            dotted(_streak(run), say("🌟 New personal best!") if run.is_new_best else None),
            small(about),
        ),
        row(button(say("Play today's daily"), ButtonId("daily"), ButtonStyle.primary)),
        accent=GOLD,
    )
