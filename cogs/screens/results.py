"""How a hand came out, and how a table ended."""

from itertools import islice

from cogs.screens.faces import TEXT_FACES, Faces
from cogs.screens.parts import dotted, lines, small
from cogs.screens.situation import score, seat_title
from cogs.screens.story import closing_moves, subjects
from cogs.screens.words import counted, listed, placed
from engine.events import HandResult, Played
from engine.rules import Rules
from engine.view import View
from model.results import final_places, winners
from model.state import TableView

_ENDINGS = {
    "deserted": ("Game deserted", "Everyone left or stayed away, so there is no winner."),
    "moderator": ("Table closed", "A moderator ended it."),
    "channel_deleted": ("Table closed", "Its channel was deleted."),
    "bot_removed": ("Table closed", "The bot was removed from the server."),
    "unplayable": ("Table closed", "The saved game could not be reopened. It counts for nothing."),
    "closed": ("Table closed", "It was called off before the deal."),
    "declined": ("Challenge declined", "Anyone can open a table with `/eights start`."),
    "expired": ("Table expired", "No game began in time. Open another with `/eights start`."),
}
_NO_LONGER_REPLAYS = ("Game over", "Its result stands, but its cards can no longer be shown.")


def hand_result(view: TableView, game: View, faces: Faces) -> str | None:
    """The last finished hand with its revealed cards. It shrinks once the next is under way."""
    hand = game.last_hand
    if hand is None:
        return None
    plays = (event for event in game.log if isinstance(event, Played))  # a pile can be reshuffled
    fresh = game.outcome is not None or not any(islice(plays, game.seats, None))
    names, rules, faces = subjects(view), game.rules, faces if fresh else TEXT_FACES
    heading = f"**Hand {hand.number}:** " if rules.is_scored else ""
    heading += _how_it_ended(hand, rules, names, faces)
    revealed = [
        f"{names[seat]} held {faces.cards(cards)}{_worth(hand, rules, seat)}"
        for seat, cards in enumerate(hand.hands)
        if cards
    ]
    if not fresh:
        return small(dotted(heading.removesuffix("."), *revealed))
    return lines(small(*closing_moves(names, game, hand, faces)), heading, *revealed)


def _how_it_ended(hand: HandResult, rules: Rules, names: list[str], faces: Faces) -> str:
    if hand.ending == "drawn":
        return "The cards ran out, so it is a draw."
    scorer = next((seat for seat, gain in enumerate(hand.points) if gain), None)
    collected = None if scorer is None or rules.scoring != "collect" else hand.points[scorer]
    if hand.out is not None:
        tail = f" and scored **{collected}**" if collected else ""
        return f"{names[hand.out]} went out with {faces.card(hand.top)}{tail}."
    if collected and scorer is not None:
        margin = f"**{collected}**, the difference"
        return f"Nobody could play. {names[scorer]} held the least and scored {margin}."
    tied = " The lowest hands tied, so nobody scored." if rules.scoring == "collect" else ""
    return f"Nobody could play.{tied}"


def _worth(hand: HandResult, rules: Rules, seat: int) -> str:
    if rules.scoring == "countdown" or (not rules.is_scored and hand.out is not None):
        return ""
    if rules.scoring == "penalty":
        return f" (+{hand.points[seat]})"
    return f" ({rules.points(hand.hands[seat])})"


def verdict(view: TableView) -> str:
    """The heading of a table that is over, and the reason where it needs one."""
    table, game = view.table, view.game
    assert table.ending is not None
    if game is None or table.ending not in ("played_out", "forfeit", "resigned", "expired"):
        return "### {}\n{}".format(*_ENDINGS.get(table.ending, _NO_LONGER_REPLAYS))
    names = subjects(view)
    won = winners(table, game)
    if table.ending == "played_out":
        away = game.outcome and game.outcome.winners and not won
        reason = "The house played the winning seat for someone who was gone." if away else None
    elif table.ending == "forfeit":
        reason = "Everyone else left" + (
            "." if won else " in the first few turns, which is too early for a win."
        )
    else:
        person = names[next(number for number, seat in enumerate(table.seats) if seat.person)]
        gave_up = "resigned" if table.ending == "resigned" else "stayed away for a week"
        return f"### Game over: the house wins\n{person} {gave_up}."
    if not won:
        return lines("### Game over: no winner", reason)
    verb = "share the win" if len(won) > 1 else "win" if won == [view.seat] else "wins"
    return lines(f"### 🏆 {listed([names[seat] for seat in won])} {verb}!", reason)


def final_scores(view: TableView, game: View) -> str:
    table = view.table
    names, places = subjects(view), final_places(table, game.outcome)
    ranked = bool(game.outcome and game.outcome.winners)
    return lines(
        *(
            dotted(
                f"{placed(places[seat], medal=places[seat] == 1) if ranked else '▫️'} "
                + seat_title(table.seats[seat], names[seat]),
                score(game, seat) or f"{counted(game.counts[seat], 'card')} left",
            )
            for seat in sorted(range(game.seats), key=places.__getitem__)
        )
    )
