"""A tournament's one public message, its full standings, and how it works."""

from collections.abc import Sequence

from discord import ButtonStyle

from cogs.screens import rules_text
from cogs.screens.achievements import announcement
from cogs.screens.art.names import drawable_name
from cogs.screens.art.podium import Step
from cogs.screens.ids import Press
from cogs.screens.names import distinct_names, escaped, handle, visible_name
from cogs.screens.option_words import PACE_WORDS
from cogs.screens.parts import (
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
from cogs.screens.tournament_notices import own_game_button, standings_button, table_name
from cogs.screens.words import counted, duration, from_now, link_to, listed, placed
from model.table import FORGOTTEN
from model.tournament import (
    BREAK_SECONDS,
    FEWEST_ENTRANTS,
    FINAL_FROM,
    FULL_POINTS,
    Meeting,
    Rank,
    Tournament,
    standings,
)

PODIUM_NAME = "podium.png"
THE_GAME = "game"
MOST_ENTRANTS_NAMED, MOST_RANKED, MOST_TABLES_NAMED, A_PAGE = 30, 12, 8, 20
SLOWEST_TABLE = 1.5  # a guess at how much longer than the typical game a round takes

_ENDINGS = {
    "too_few": f"It needs at least {FEWEST_ENTRANTS} people.",
    "called_off": "It was called off, so nobody takes the title.",
    "expired": "Nobody began it in time.",
    "channel_deleted": "Its channel was deleted.",
    "bot_removed": "The bot was removed from the server.",
    "played_out": "Nobody scored, so nobody takes the title.",
}


def _plain_names(tournament: Tournament) -> list[str]:
    people = [entrant.person for entrant in tournament.entrants]
    names = zip(people, distinct_names(people), strict=True)
    return [person.name if person == FORGOTTEN else name for person, name in names]


def _press(
    label: str, verb: str, tournament: Tournament, style: ButtonStyle | None = None
) -> Button:
    return button(label, Press(verb, tournament.id), style or ButtonStyle.secondary)


def stage(tournament: Tournament) -> str:
    """Where it has got to, in a few words."""
    if tournament.phase == "sign_up":
        return f"begins {from_now(tournament.starts_at)}" if tournament.starts_at else "signing up"
    number = tournament.round + (tournament.phase == "break")
    which = "the final" if number > tournament.rounds else f"round {number} of {tournament.rounds}"
    return f"{which} is next" if tournament.phase == "break" else which


def tournament_screen(tournament: Tournament, picture: Part | None = None) -> Screen:
    if tournament.phase == "sign_up":
        return _sign_up(tournament).cut_to_fit()
    has_results = any(meeting.points for meeting in tournament.meetings)
    ranks = standings(tournament) if has_results else []
    table = _ranked(tournament, ranks[:MOST_RANKED])
    more = small(f"…and {len(ranks) - MOST_RANKED} more") if ranks[MOST_RANKED:] else None
    reading = [standings_button(tournament.id)] * bool(more)
    reading.append(_press("How it works", "format", tournament))
    if tournament.phase == "over":
        return Screen(
            _verdict(tournament, ranks),
            picture,
            lines(table, more),
            row(_press("Again", "again", tournament, ButtonStyle.success), *reading),
            accent=GOLD if tournament.champion else GREY,
        ).cut_to_fit()
    return Screen(
        f"### 🏆 Tournament: {stage(tournament)}",
        _progress(tournament),
        lines(table, more) or f"{len(tournament.playing)} are playing. No game has ended yet.",
        row(
            own_game_button(tournament.id),
            _press("Enter", "enter", tournament),
            _press("Withdraw", "withdraw", tournament),
        ),
        row(*reading),
        small("Latecomers join the next round." if tournament.round < tournament.rounds else None),
        accent=GREEN,
    ).cut_to_fit()


def _sign_up(tournament: Tournament) -> Screen:
    assert tournament.deadline is not None
    names = list(map(escaped, _plain_names(tournament)))
    rest = len(names) - MOST_ENTRANTS_NAMED
    named = names[:MOST_ENTRANTS_NAMED] + [f"{rest} more"] * (rest > 0)
    games = tournament.rounds + tournament.has_a_final
    seconds = games * tournament.game_seconds * SLOWEST_TABLE + (games - 1) * BREAK_SECONDS
    final = "then a final" if tournament.has_a_final else f"and from {FINAL_FROM} people a final"
    organiser = "The organiser"
    if tournament.organiser != FORGOTTEN:
        organiser = escaped(distinct_names([tournament.organiser])[0])
    when = from_now(tournament.deadline)
    return Screen(
        "### 🏆 Crazy Eights tournament: who's in?",
        f"{counted(tournament.rounds, 'round')} at tables of about {tournament.table_size}, "
        f"{final}. It should take about **{duration(seconds)}**.",
        small(
            rules_text.in_full(tournament.terms, tournament.table_size),
            f"Clock: {PACE_WORDS[tournament.terms.pace].lower()}",
        ),
        f"**{len(names)} entered:** {listed(named)}" if names else "Nobody has entered yet.",
        row(
            _press("Enter", "enter", tournament, ButtonStyle.primary),
            _press("Withdraw", "withdraw", tournament),
            _press("Begin", "begin", tournament, ButtonStyle.success),
        ),
        row(_press("How it works", "format", tournament)),
        f"It begins {when}, if {FEWEST_ENTRANTS} or more have entered."
        if tournament.starts_at
        else small(
            f"{organiser} presses Begin once {FEWEST_ENTRANTS} or more have entered. "
            f"The sign-up closes {when}."
        ),
        accent=BLURPLE,
    )


def _progress(tournament: Tournament) -> str:
    assert tournament.deadline is not None
    when = from_now(tournament.deadline)
    playing = [meeting for meeting in tournament.this_round if meeting.points is None]
    if tournament.phase == "break" and tournament.round:
        return f"It begins {when}."
    if not playing or not all(meeting.channel_id for meeting in playing):
        return "Seating everyone…"
    tables = [_linked(tournament, meeting) for meeting in playing[:MOST_TABLES_NAMED]]
    if rest := len(playing) - len(tables):
        tables.append(f"{rest} more")
    return lines(
        f"Still playing: {listed(tables)}", small(f"The house finishes any game left {when}.")
    )


def _linked(tournament: Tournament, meeting: Meeting) -> str:
    name, thread_id = table_name(meeting.number), meeting.channel_id
    has_a_thread = thread_id and thread_id != tournament.channel_id
    return f"[{name}]({link_to(tournament.guild_id, thread_id or 0)})" if has_a_thread else name


def _ranked(tournament: Tournament, ranks: Sequence[Rank], user_id: int | None = None) -> str:
    names, is_decided = _plain_names(tournament), tournament.champion is not None
    finalists = tournament.this_round[0].entrants if tournament.is_at_the_final else ()
    entries = []
    for rank in ranks:
        person, status = tournament.entrants[rank.number]
        name = escaped(names[rank.number])
        name = f"**{name}**" if person.user_id == user_id else name
        is_out = status != "in" and tournament.phase != "over"
        entries.append(
            dotted(
                f"{placed(rank.place, medal=is_decided)} {name}" + f" ({status})" * is_out,
                counted(rank.points, "pt"),
                "final" if rank.number in finalists else None,
            )
        )
    return lines(*entries)


def _verdict(tournament: Tournament, ranks: Sequence[Rank]) -> str:
    assert tournament.ending is not None
    if tournament.champion is None:
        return f"### Tournament closed\n{_ENDINGS[tournament.ending]}"
    name, how = escaped(_plain_names(tournament)[ranks[0].number]), None
    if ranks[0].in_the_final:
        how = "The final decided the top places."
    elif ranks[1:] and ranks[0].points == ranks[1].points:
        how = "A tie-break decided it; see How it works."
    earned = announcement([(name, ["title"])]) if tournament.is_a_first_title else None
    return lines(f"### 🏆 {name} wins the tournament!", small(how), earned)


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
    places = zip(("first", "second", "third"), standings(tournament), strict=False)
    return f"A podium: {listed([f'{names[rank.number]} is {place}' for place, rank in places])}."


def standings_screen(tournament: Tournament, user_id: int, page: int | None) -> Screen:
    """With no page, the reader's own."""
    ranks, number = standings(tournament), tournament.number_of(user_id)
    if page is None:
        page = next((rank.place - 1 for rank in ranks if rank.number == number), 0) // A_PAGE
    shown, buttons = pager(ranks, page, A_PAGE, Press("ranks", tournament.id))
    heading = "Final standings" if tournament.phase == "over" else f"Standings: {stage(tournament)}"
    return Screen(
        lines(f"### {heading}", _ranked(tournament, shown, user_id)), buttons, accent=BLURPLE
    ).cut_to_fit()


def format_screen(tournament: Tournament) -> Screen:
    return Screen(
        lines(
            "### How the tournament works",
            "- Each round you play one game. I ping you, and **My hand** shows your cards.",
            "- You meet people you haven't played yet, and then those with points like yours.",
            f"- First place scores {FULL_POINTS} and last place 0, with even steps between: "
            "12, 8, 4 and 0 at a table of four.",
            "- Ties go to whoever won more tables, then whoever met stronger opponents (by their "
            "points), then whoever entered first.",
            f"- From {FINAL_FROM} people, the top {tournament.table_size} then play a final, which "
            "decides their places.",
            f"- A round lasts at most about {duration(tournament.round_seconds)}. Then the house "
            "bot finishes any game that is left.",
            "- If you don't turn up, the house bot plays your cards and you score 0. You are then "
            "left out until you press **My hand** or **Enter**.",
        ),
        row(button("How to play", Press("format", tournament.id, 0, THE_GAME))),
        accent=BLURPLE,
    )
