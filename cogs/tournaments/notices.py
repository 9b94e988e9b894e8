"""A tournament beyond its own message: pings and private answers."""

from collections.abc import Iterable, Sequence

from discord import ButtonStyle

from cogs.common.i18n import Language, say, say_as, use_locale
from cogs.common.ids import PING, ButtonId
from cogs.common.ui.names import distinct_names, escaped
from cogs.common.ui.parts import Button, Ping, Screen, button, lines, row
from cogs.common.ui.words import (
    channel_mention,
    date_and_countdown,
    from_now,
    headed,
    mention,
    sentences,
)
from cogs.play import tournament_table_name
from engine.tournament.series import Series
from engine.tournament.tournament import Pairing, Tournament

# With their tables' names and a heading, they must fit the 2,000 letters of a message.
MOST_PINGED = 52
ROOM_FOR_A_HEADING = 3  # in people
OWN_PAGE = "own"


def thread_name(number: int) -> str:
    return say("Crazy Eights tournament: {table}", table=tournament_table_name(number))


def tournament_label(tournament: Tournament) -> str:
    """Plain text, which may be its organiser's own."""
    organiser = distinct_names([tournament.organiser])[0]
    return tournament.name or say("{name}'s tournament", name=organiser)


def usual_series_name() -> str:
    return say("Game night")


def enter_label() -> str:
    return say_as("join a tournament", "Enter")


def series_button(series_id: int, label: str | None = None) -> Button:
    return button(label or say("Every week…"), ButtonId("night", series_id))


def series_opened(series: Series) -> Screen:
    return Screen(
        say(
            "📅 **{name}** runs every week in {channel}, starting {when}. I'll open each sign-up "
            "myself.",
            name=escaped(series.name),
            channel=channel_mention(series.channel_id),
            when=date_and_countdown(series.first_at),
        ),
        row(series_button(series.id, say("Roles and more…"))),
    )


def reminder_ping(
    tournament: Tournament,
    user_ids: Sequence[int],
    languages: Iterable[Language],
    role_id: int | None,
) -> Ping:
    said = [f"🏆 **{escaped(tournament_label(tournament))}**"]
    for language in languages:
        with use_locale(language):
            when = from_now(tournament.deadline or 0)
            said.append(say("It starts {when}. Press the button to get a seat!", when=when))
    said.append(" ".join([*[f"<@&{role_id}>"] * bool(role_id), *map(mention, user_ids)]))
    here = button(say("I'm here"), ButtonId("enter", tournament.id, 0, PING), ButtonStyle.success)
    return Ping(lines(*said), here, role_id=role_id)


def own_game_button(tournament_id: int, label: str | None = None, argument: str = "") -> Button:
    return button(
        label or say("My hand"), ButtonId("mine", tournament_id, 0, argument), ButtonStyle.primary
    )


def standings_button(tournament_id: int) -> Button:
    return button(say("Standings"), ButtonId("ranks", tournament_id, 0, OWN_PAGE))


def most_pinged(languages: int) -> int:
    """How many people one message can ping, under a heading in each language."""
    return MOST_PINGED - ROOM_FOR_A_HEADING * (languages - 1)


def round_ping(
    tournament: Tournament, pairings: Sequence[Pairing], languages: Iterable[Language]
) -> Ping:
    """It is headed in each of these languages."""
    said = []
    for language in languages:
        with use_locale(language):
            said.append(_round_has_begun(tournament))
    for pairing in pairings:
        mentions = " ".join(mention(one) for one in tournament.present_at([pairing]))
        said.append(headed(tournament_table_name(pairing.number), mentions))
    return Ping(lines(*said), own_game_button(tournament.id, argument=PING))


def _round_has_begun(tournament: Tournament) -> str:
    if tournament.is_at_the_final:
        return say("The final of the Crazy Eights tournament has started!")
    return say("Round {round} of the Crazy Eights tournament has started!", round=tournament.round)


def what_comes_next(tournament: Tournament, user_id: int) -> str:
    """For an entrant with no game in play."""
    pairing = tournament.pairing_of(user_id)
    if tournament.phase == "sign_up" and tournament.reminder == "planned":
        return say("You're in! I'll remind you shortly before the start.")
    if tournament.phase == "sign_up":
        return say("You're in! I'll ping you when your first game is dealt.")
    if tournament.phase == "round" and pairing and pairing.table_id is None:
        return say("Your game is being dealt. I'll ping you in a moment.")
    finalists, when = tournament.finalists, from_now(tournament.deadline or 0)
    if tournament.phase == "break" and tournament.number_of(user_id) in finalists:
        return say("You're in the final! It starts {when}.", when=when)
    if finalists or tournament.round >= tournament.rounds + tournament.has_a_final:
        return say("That was your last game. Watch the tournament's message to see who wins!")
    if tournament.round == tournament.rounds:
        return say("Only the final is left. I'll ping you if you make it.")
    if tournament.phase == "break":
        return say("You're in the next round! It starts {when}.", when=when)
    return say("You're in the next round! I'll ping you once every table has finished.")


def entered_the_next(link: str) -> str:
    return say("You're in the next tournament: {link}", link=link)


def withdrawn(tournament: Tournament, user_id: int) -> str:
    if tournament.phase == "sign_up":
        return say("You've withdrawn.")
    pairing = tournament.pairing_of(user_id)
    is_playing = pairing and pairing.points is None
    return sentences(
        say("You've withdrawn. You keep your points, and **Enter** brings you back."),
        say("Your game in this round is still on: finish it, or leave it.") if is_playing else None,
    )
