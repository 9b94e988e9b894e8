"""How a table ended: who won, or why nobody did."""

from typing import NamedTuple

from cogs.common.i18n import phrase, say
from cogs.common.ui.names import seat_names
from cogs.common.ui.teams import marked_team_name
from cogs.common.ui.words import listed, sentences
from engine.table.results import GIVEN_UP, Result
from engine.table.state import TableView
from engine.tournament.tournament import FINAL_TABLE
from engine.view import View

_CLOSED = phrase("Table closed")
_ENDINGS = {
    "deserted": (phrase("Game abandoned"), phrase("Everyone left or went away, so nobody wins.")),
    "moderator": (_CLOSED, phrase("A moderator ended it.")),
    "channel_deleted": (_CLOSED, phrase("Its channel was deleted.")),
    "bot_removed": (_CLOSED, phrase("The bot was removed from the server.")),
    "unplayable": (_CLOSED, phrase("The saved game wouldn't open, so it doesn't count.")),
    "closed": (_CLOSED, phrase("It was called off.")),
    "expired": (phrase("Table expired"), phrase("Try again with `/eights play`.")),
}
_NO_LONGER_REPLAYS = (
    phrase("Game over"),
    phrase("The result stands, but its cards can't be shown any more."),
)


class Verdict(NamedTuple):
    heading: str
    why: str | None = None


def verdict(view: TableView) -> Verdict:
    table, game, result = view.table, view.game, view.result
    assert table.ending is not None
    if table.ending == "declined":
        host, name = seat_names(table)[:2]
        if view.seat:
            return Verdict(say("You declined {host}'s challenge.", host=host))
        return Verdict(say("{name} declined {host}'s challenge.", name=name, host=host))
    if not (game and result) or table.ending not in ("played_out", "forfeit", *GIVEN_UP):
        heading, why = _ENDINGS.get(table.ending, _NO_LONGER_REPLAYS)
        return Verdict(heading(), why())
    if table.ending in GIVEN_UP:
        return Verdict(say("The bot wins"), _given_up(view))
    if result.is_drawn and any(one.why == "drawn" for one in result.seats):
        return Verdict(say("It's a draw!"))
    return Verdict(_who_won(view, result.winners), _reason(view, game, result))


def _who_won(view: TableView, winners: tuple[int, ...]) -> str:
    table = view.table
    if not winners:
        return say("Game over: no winner")
    who = listed([seat_names(table)[seat] for seat in winners])
    side, *others = {table.rules.side_of(seat) for seat in winners}
    if others:
        return say("🏆 {names} share the win!", names=who)
    if table.rules.teams and view.seat in winners:
        return say("🏆 Your team wins!")
    if table.rules.teams:
        return say("🏆 {team} wins: {names}!", team=marked_team_name(side), names=who)
    is_the_final = table.tournament and table.tournament.table_number == FINAL_TABLE
    if is_the_final and table.seats[winners[0]].person:
        # Said here too, as the tournament's own message may be in another channel.
        return say("🏆 {name} wins the tournament!", name=who)
    return say("🏆 You win!") if view.seat in winners else say("🏆 {name} wins!", name=who)


def _reason(view: TableView, game: View, result: Result) -> str | None:
    """The explanation, when someone's leaving decided the game and the cards did not."""
    whys = {one.why for one in result.seats}
    if result.ending == "forfeit" and result.winners:
        return say("The other team left.") if game.rules.teams else say("Everyone else left.")
    if "walkover" in whys:
        return sentences(
            say("The others left in the first few turns, which is too early for a win."),
            say("The tournament counts it as a walkover.") if view.table.tournament else None,
        )
    if not result.winners:
        return say("Everyone left or went away, so nobody wins.")
    if game.outcome and set(result.winners).isdisjoint(game.outcome.winners):
        return say("A seat can't win while its player is gone, so the next best does.")
    return None


def _given_up(view: TableView) -> str:
    table = view.table
    seat = next(number for number, seat in enumerate(table.seats) if seat.person)
    name = seat_names(table)[seat]
    if table.ending == "resigned":
        return say("You resigned.") if seat == view.seat else say("{name} resigned.", name=name)
    if seat == view.seat:
        return say("You were away for a week.")
    return say("{name} was away for a week.", name=name)
