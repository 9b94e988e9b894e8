"""A tournament's one public message, its full standings, and how it works."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle

from cogs.common.art.names import drawable_name
from cogs.common.art.podium import Step
from cogs.common.i18n import phrase, say, say_as, say_n, say_n_as
from cogs.common.ids import ButtonId
from cogs.common.ui.names import distinct_names, escaped, handle, visible_name
from cogs.common.ui.parts import (
    BLURPLE,
    GOLD,
    GREEN,
    GREY,
    Button,
    Part,
    Screen,
    button,
    dotted,
    lines,
    pager,
    row,
    small,
)
from cogs.common.ui.words import (
    date_and_countdown,
    duration,
    from_now,
    link_to,
    listed,
    more_people,
    placed,
    point_count,
    sentences,
    with_note,
)
from cogs.play import tournament_table_name
from cogs.rules import clock_words, game_in_full
from cogs.stats import achievement_announcement
from cogs.tournaments.notices import enter_label, own_game_button, series_button, standings_button
from engine.table.table import FORGOTTEN, Person
from engine.tournament.series import MOST_EMPTY_WEEKS
from engine.tournament.tournament import (
    BREAK_SECONDS,
    FEWEST_ENTRANTS,
    FINAL_FROM,
    FULL_POINTS,
    Pairing,
    Rank,
    Tournament,
    standings,
    tie_at_the_cut,
)

PODIUM_NAME = "podium.png"
THE_GAME = "game"
MOST_ENTRANTS_NAMED = 30
MOST_RANKED = 12
MOST_TABLES_NAMED = 8
PAGE_SIZE = 20
SLOWEST_TABLE = 1.5  # a guess at how much longer than the typical game a round takes

_ABSENT = {"away": phrase("{name} (away)"), "withdrawn": phrase("{name} (withdrawn)")}
_ENDINGS = {
    "too_few": phrase("It needs at least {least} people.", least=FEWEST_ENTRANTS),
    "called_off": phrase("It was called off, so nobody takes the title."),
    "skipped": phrase("This week is skipped."),
    "missed": phrase("I was offline at the start, sorry! See you next week."),
    "expired": phrase("Nobody started it in time."),
    "channel_deleted": phrase("Its channel was deleted."),
    "bot_removed": phrase("The bot was removed from the server."),
    "played_out": phrase("Nobody scored, so nobody takes the title."),
}


class SeriesNews(NamedTuple):
    """For a week of a series."""

    champion: Person | None  # who reigns
    is_the_last: bool  # the series stops by itself after it


def _plain_names(tournament: Tournament) -> list[str]:
    return distinct_names([entrant.person for entrant in tournament.entrants])


def _button(
    label: str, verb: str, tournament: Tournament, style: ButtonStyle = ButtonStyle.secondary
) -> Button:
    return button(label, ButtonId(verb, tournament.id), style)


def tournament_stage(tournament: Tournament) -> str:
    """Where it has got to, in a few words."""
    if tournament.phase == "sign_up" and tournament.starts_at:
        return say("starts {when}", when=from_now(tournament.starts_at))
    if tournament.phase == "sign_up":
        return say("signing up")
    is_next = tournament.phase == "break"
    number, rounds = tournament.round + is_next, tournament.rounds
    if number > rounds:
        return say("the final is next") if is_next else say("the final")
    if is_next:
        return say("round {number} of {rounds} is next", number=number, rounds=rounds)
    return say("round {number} of {rounds}", number=number, rounds=rounds)


def _name(tournament: Tournament) -> str | None:
    return f"## {escaped(tournament.name)}" if tournament.name else None


def tournament_screen(
    tournament: Tournament, picture: Part | None = None, series: SeriesNews | None = None
) -> Screen:
    if tournament.phase == "sign_up":
        return _sign_up(tournament, series).cut_to_fit()
    has_results = any(pairing.points for pairing in tournament.pairings)
    ranks = standings(tournament) if has_results else []
    table = _ranked(tournament, ranks[:MOST_RANKED])
    links = [_button(say("How it works"), "format", tournament)]
    if len(ranks) > MOST_RANKED:
        table = lines(table, small(say("…and {number} more", number=len(ranks) - MOST_RANKED)))
        links.insert(0, standings_button(tournament.id))
    if tournament.phase == "over":
        again = say_as("hold another tournament", "Again")
        onward = _button(again, "again", tournament, ButtonStyle.success)
        if tournament.series_id:
            onward = series_button(tournament.series_id)
        has_run_out = series and series.is_the_last and tournament.ending == "too_few"
        return Screen(
            lines(_name(tournament), _verdict(tournament, ranks)),
            say(
                "After {weeks} empty weeks, this game night has stopped. A moderator can start it "
                "again.",
                weeks=MOST_EMPTY_WEEKS,
            )
            if has_run_out
            else None,
            picture,
            table,
            row(onward, *links),
            accent=GOLD if tournament.champion else GREY,
        ).cut_to_fit()
    return Screen(
        lines(
            _name(tournament), say("### 🏆 Tournament: {stage}", stage=tournament_stage(tournament))
        ),
        _progress(tournament),
        table
        or say_n(
            "{count} is playing. No game has ended yet.",
            "{count} are playing. No game has ended yet.",
            len(tournament.playing),
        ),
        _tie_break(tournament),
        row(
            own_game_button(tournament.id),
            _button(enter_label(), "enter", tournament),
            _button(say("Withdraw"), "withdraw", tournament),
        ),
        row(*links),
        small(
            say("Latecomers join the next round.") if tournament.round < tournament.rounds else None
        ),
        accent=GREEN,
    ).cut_to_fit()


def _tie_break(tournament: Tournament) -> str | None:
    if not (tie := tie_at_the_cut(tournament)):
        return None
    ahead, behind = tie
    name, other = (escaped(_plain_names(tournament)[rank.number]) for rank in tie)
    if ahead.wins != behind.wins:
        why = say("more games won")
    elif ahead.opposition != behind.opposition:
        why = say("stronger opponents")
    else:
        why = say("entered first")
    level = say("{name} takes the last seat in the final from {other}", name=name, other=other)
    return small(with_note(level, say("tie-break: {why}", why=why)))


def _sign_up(tournament: Tournament, series: SeriesNews | None) -> Screen:
    is_checking_in = _is_checking_in(tournament)
    names = [
        escaped(name) + " ✅" * (is_checking_in and entrant.status == "in")
        for name, entrant in zip(_plain_names(tournament), tournament.entrants, strict=True)
    ]
    rest = len(names) - MOST_ENTRANTS_NAMED
    named = names[:MOST_ENTRANTS_NAMED] + ([more_people(rest)] if rest > 0 else [])
    games = tournament.rounds + tournament.has_a_final
    seconds = games * tournament.game_seconds * SLOWEST_TABLE + (games - 1) * BREAK_SECONDS
    champion = series and series.champion and escaped(distinct_names([series.champion])[0])
    return Screen(
        lines(
            lines(_name(tournament), small("🏆 " + say("Crazy Eights tournament")))
            if tournament.name
            else say("### 🏆 Crazy Eights tournament: who's in?"),
            f"🕗 {date_and_countdown(tournament.starts_at)}" if tournament.starts_at else None,
            say("👑 Reigning champion: **{name}**", name=champion) if champion else None,
        ),
        sentences(
            say_n(
                "{count} round at tables of about {size}.",
                "{count} rounds at tables of about {size}.",
                tournament.rounds,
                size=tournament.table_size,
            ),
            say("The top {size} then play a final.", size=tournament.table_size)
            if tournament.has_a_final
            else say(
                "With {least} or more people, the top {size} then play a final.",
                least=FINAL_FROM,
                size=tournament.table_size,
            ),
            say("It should take about **{time}**.", time=duration(seconds)),
        ),
        small(
            game_in_full(tournament.config, tournament.table_size),
            clock_words(tournament.config.pace),
        ),
        say("**{number} entered:** {names}", number=len(names), names=listed(named))
        if names
        else say("Nobody has entered yet."),
        row(
            _button(
                say("I'm here") if is_checking_in else enter_label(),
                "enter",
                tournament,
                ButtonStyle.primary,
            ),
            _button(say("Withdraw"), "withdraw", tournament),
            _button(
                say("Begin"),
                "begin",
                tournament,
                ButtonStyle.secondary if tournament.starts_at else ButtonStyle.success,
            ),
        ),
        row(
            _button(say("How it works"), "format", tournament),
            series_button(tournament.series_id) if tournament.series_id else None,
        ),
        small(_how_it_starts(tournament), _who_can_begin(tournament)),
        accent=BLURPLE,
    )


def _is_checking_in(tournament: Tournament) -> bool:
    return tournament.reminder in ("due", "sent") and tournament.config.pace != "relaxed"


def _how_it_starts(tournament: Tournament) -> str:
    when, least = from_now(tournament.deadline or 0), FEWEST_ENTRANTS
    if not tournament.starts_at:
        return say("It needs {least} people. Sign-up closes {when}.", least=least, when=when)
    if _is_checking_in(tournament):
        return say(
            "It starts {when}, if {least} or more have pressed **I'm here**.",
            when=when,
            least=least,
        )
    return say("It starts {when}, if {least} or more have entered.", when=when, least=least)


def _who_can_begin(tournament: Tournament) -> str:
    if person := tournament.may_begin_it:
        name = escaped(distinct_names([person])[0])
        return say("{name} or a moderator can press **Begin**.", name=name)
    return say("A moderator can press **Begin**.")


def _progress(tournament: Tournament) -> str:
    assert tournament.deadline is not None
    when = from_now(tournament.deadline)
    playing = [pairing for pairing in tournament.this_round if pairing.points is None]
    if tournament.phase == "break" and tournament.round:
        return say("It starts {when}.", when=when)
    if not playing or not all(pairing.channel_id for pairing in playing):
        return say("Seating everyone…")
    tables = [_linked(tournament, pairing) for pairing in playing[:MOST_TABLES_NAMED]]
    if rest := len(playing) - len(tables):
        tables.append(say_n_as("ends a list of tables", "{count} more", "{count} more", rest))
    return lines(
        say("Still playing: {tables}", tables=listed(tables)),
        small(say("The round ends {when}. Bots finish any games still going.", when=when)),
    )


def _linked(tournament: Tournament, pairing: Pairing) -> str:
    name = tournament_table_name(pairing.number)
    if pairing.channel_id and pairing.channel_id != tournament.channel_id:
        return f"[{name}]({link_to(tournament.guild_id, pairing.channel_id)})"
    return name


def _ranked(tournament: Tournament, ranks: Sequence[Rank], user_id: int | None = None) -> str:
    names, is_decided = _plain_names(tournament), tournament.champion is not None
    finalists = tournament.finalists
    entries = []
    for rank in ranks:
        person, status = tournament.entrants[rank.number]
        name = escaped(names[rank.number])
        name = f"**{name}**" if person.user_id == user_id else name
        is_out = status != "in" and tournament.phase != "over"
        name = _ABSENT[status](name=name) if is_out else name
        # Points would not explain the order of a final.
        points = None if is_decided and rank.in_the_final else point_count(rank.points)
        is_finalist = rank.number in finalists and not (is_decided and rank.place == 1)
        note = say("finalist") if is_finalist else None
        entries.append(dotted(f"{placed(rank.place, medal=is_decided)} {name}", points, note))
    return lines(*entries)


def _verdict(tournament: Tournament, ranks: Sequence[Rank]) -> str:
    assert tournament.ending is not None
    if tournament.champion is None:
        why = _ENDINGS[tournament.ending]()
        has_scored = ranks and (ranks[0].points or ranks[0].final_points)
        if tournament.ending == "played_out" and has_scored:
            why = say("The leader only won by walkovers, so nobody takes the title.")
        return lines(say("### Tournament closed"), why)
    name = escaped(_plain_names(tournament)[ranks[0].number])
    scores = [rank.final_points if ranks[0].in_the_final else rank.points for rank in ranks[:2]]
    is_tied = scores[:1] == scores[1:]
    how = sentences(
        say("The final decided the top places.") if ranks[0].in_the_final and not is_tied else None,
        say("The final had no result, so the rounds decided.")
        if tournament.is_at_the_final and not ranks[0].in_the_final
        else None,
        say("A tie-break decided it. See **How it works**.") if is_tied else None,
    )
    earned = achievement_announcement([(name, ["title"])]) if tournament.is_a_first_title else None
    return lines(say("### 🏆 {name} wins the tournament!", name=name), small(how), earned)


def podium(tournament: Tournament) -> list[Step]:
    names, steps = _plain_names(tournament), []
    for rank in standings(tournament)[:3]:
        person, name = tournament.entrants[rank.number].person, names[rank.number]
        if person != FORGOTTEN:
            is_their_own = name == visible_name(person)
            name = drawable_name(name, handle(person)) if is_their_own else handle(person)
        # Points would not explain the order of a final.
        steps.append(Step(rank.place, name, "" if rank.in_the_final else f"★ {rank.points}"))
    return steps


def podium_alt_text(tournament: Tournament) -> str:
    names = _plain_names(tournament)
    places = [f"{rank.place}. {names[rank.number]}" for rank in standings(tournament)[:3]]
    return say("A podium: {places}.", places=", ".join(places))


def standings_screen(tournament: Tournament, user_id: int, page: int | None) -> Screen:
    """With no page, the reader's own."""
    ranks, number = standings(tournament), tournament.number_of(user_id)
    if page is None:
        page = next((rank.place - 1 for rank in ranks if rank.number == number), 0) // PAGE_SIZE
    shown, buttons = pager(ranks, page, PAGE_SIZE, ButtonId("ranks", tournament.id))
    heading = (
        say("Final standings")
        if tournament.phase == "over"
        else say("Standings: {stage}", stage=tournament_stage(tournament))
    )
    return Screen(
        lines(f"### {heading}", _ranked(tournament, shown, user_id)), buttons, accent=BLURPLE
    ).cut_to_fit()


def format_screen(tournament: Tournament) -> Screen:
    return Screen(
        lines(
            say("### How the tournament works"),
            say("- Each round you play one game. I ping you, and **My hand** shows your cards."),
            say(
                "- You meet people you haven't played yet, then people with points close to yours."
            ),
            say(
                "- First place scores {points} and last place 0, with even steps between: 12, 8, "
                "4 and 0 at a table of four.",
                points=FULL_POINTS,
            ),
            say(
                "- Ties go to whoever won more games, then whoever faced stronger opponents (by "
                "points), then whoever entered first."
            ),
            say(
                "- With {least} or more people, the top {table_size} play a final for the top "
                "places.",
                least=FINAL_FROM,
                table_size=tournament.table_size,
            ),
            say(
                "- A round lasts about {time} at most. After that, bots finish any games still "
                "going.",
                time=duration(tournament.round_seconds),
            ),
            say(
                "- If you don't show up, a bot plays your cards and you score 0. You then sit out "
                "until you press **My hand** or **Enter**."
            ),
        ),
        row(button(say("How to play"), ButtonId("format", tournament.id, 0, THE_GAME))),
        accent=BLURPLE,
    )
