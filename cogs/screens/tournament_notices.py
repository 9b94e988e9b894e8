"""A tournament beyond its own message: pings, private answers, and its mark on a table."""

from collections.abc import Sequence

from discord import ButtonStyle

from cogs.screens.ids import PING, Press
from cogs.screens.names import distinct_names
from cogs.screens.parts import Button, Ping, button, lines
from cogs.screens.words import from_now
from model.table import Table
from model.tournament import FINAL_TABLE, Meeting, Tournament

MOST_PINGED = 56  # with their tables' names, they must fit the 2,000 letters of a message
OWN_PAGE = "own"


def table_name(number: int) -> str:
    return "Final table" if number == FINAL_TABLE else f"Table {number}"


def thread_name(number: int) -> str:
    return f"Crazy Eights tournament: {table_name(number).lower()}"


def tournament_label(tournament: Tournament) -> str:
    return f"{distinct_names([tournament.organiser])[0]}'s tournament"


def end_button(tournament: Tournament) -> Button:
    return button(tournament_label(tournament), Press("calloff", tournament.id), ButtonStyle.danger)


def own_game_button(tournament_id: int, label: str = "My hand", argument: str = "") -> Button:
    return button(label, Press("mine", tournament_id, 0, argument), ButtonStyle.primary)


def standings_button(tournament_id: int) -> Button:
    return button("Standings", Press("ranks", tournament_id, 0, OWN_PAGE))


def after_a_game(tournament_id: int) -> tuple[Button, Button]:
    return own_game_button(tournament_id, "Next game", PING), standings_button(tournament_id)


def in_a_tournament(table: Table) -> str | None:
    if table.table_number is None:
        return None
    where = f"round {table.round}, table {table.table_number}" if table.table_number else "final"
    is_on = table.ends_at and table.phase != "over"
    return f"Tournament {where}" + (
        f"; the round ends {from_now(table.ends_at or 0)}" if is_on else ""
    )


def round_ping(tournament: Tournament, meetings: Sequence[Meeting]) -> tuple[Ping, list[int]]:
    """With the people whom it is for."""
    tables, user_ids = [], []
    for meeting in meetings:
        seated = [tournament.entrants[number] for number in meeting.entrants]
        here = [one.person.user_id for one in seated if one.status == "in"]
        tables.append(f"{table_name(meeting.number)}: {' '.join(f'<@{one}>' for one in here)}")
        user_ids += here
    which = "The final" if tournament.is_at_the_final else f"Round {tournament.round}"
    heading = f"{which} of the Crazy Eights tournament has begun!"
    return Ping(lines(heading, *tables), own_game_button(tournament.id, argument=PING)), user_ids


def what_comes_next(tournament: Tournament, user_id: int) -> str:
    """For an entrant with no game in play."""
    meeting = tournament.meeting_of(user_id)
    if tournament.phase == "sign_up":
        return "You're in. I'll ping you when your first game is dealt."
    if tournament.phase == "round" and meeting and meeting.table_id is None:
        return "Your game is being dealt, and I'll ping you in a moment."
    if tournament.round >= tournament.rounds + tournament.has_a_final:
        return "You have no more games to play. The tournament's message will show who wins."
    if tournament.round == tournament.rounds:
        return "Only the final is left. I'll ping you if you are in it."
    assert tournament.deadline is not None
    if tournament.phase == "break":
        return f"You're in the next round, which begins {from_now(tournament.deadline)}."
    return "You're in the next round. I'll ping you once every table has finished this one."


def entered_the_next(link: str) -> str:
    return f"You're in the next tournament: {link}"


def withdrawn(tournament: Tournament, user_id: int) -> str:
    if tournament.phase == "sign_up":
        return "You have withdrawn."
    meeting = tournament.meeting_of(user_id)
    is_playing = meeting and meeting.points is None
    game = " Your game in this round goes on: finish it, or leave it." if is_playing else ""
    return f"You have withdrawn. Your points stay, and **Enter** brings you back.{game}"
