"""How a hand came out, and how a table ended."""

from itertools import islice

from cogs.screens.faces import Faces
from cogs.screens.names import seat_names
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
    "expired": ("Table expired", "No game began in time. Open another with `/eights start`."),
}
_NO_LONGER_REPLAYS = ("Game over", "Its result stands, but its cards can no longer be shown.")


def is_fresh(game: View) -> bool:
    """Whether the last hand is still news: there has not yet been a round of plays since."""
    plays = (event for event in game.log if isinstance(event, Played))  # a pile can be reshuffled
    return game.last_hand is not None and not any(islice(plays, game.seats, None))


def hand_result(view: TableView, game: View, faces: Faces) -> str | None:
    """The last finished hand: how it ended, the cards left, and how the scores moved."""
    hand, rules, names = game.last_hand, game.rules, subjects(view)
    if hand is None:
        return None
    seats = []
    for seat, cards in sorted(enumerate(hand.hands), key=lambda one: rules.points(one[1])):
        held = f"{faces.cards(cards)}{_worth(hand, rules, seat)}" if cards else None
        gain, total = hand.points[seat], hand.totals[seat]
        moved = f"{total - gain} → **{total}** pts" if gain and not game.outcome else None
        if held or moved:
            seats.append(dotted(f"{names[seat]} held {held}" if held else names[seat], moved))
    return lines(
        f"### 🏁 Hand {hand.number} is over" if rules.is_scored and not game.outcome else None,
        how_it_closed(view, game, faces),
        *seats,
    )


def how_it_closed(view: TableView, game: View, faces: Faces) -> str | None:
    hand, names = game.last_hand, subjects(view)
    if hand is None:
        return None
    return lines(
        small(*closing_moves(names, game, hand, faces)),
        _how_it_ended(hand, game.rules, names, faces),
    )


def _how_it_ended(hand: HandResult, rules: Rules, names: list[str], faces: Faces) -> str:
    if hand.ending == "drawn":
        return "The cards ran out, so it is a draw."
    scorer = next((seat for seat, gain in enumerate(hand.points) if gain), None)
    collected = None if scorer is None or rules.scoring != "collect" else hand.points[scorer]
    if hand.out is not None:
        return f"**{names[hand.out]}** went out with {faces.card(hand.top)}."
    if collected and scorer is not None:
        margin = f"**{collected}**, the difference"
        return f"Nobody could play. {names[scorer]} held the least and scored {margin}."
    tied = " The lowest hands tied, so nobody scored." if rules.scoring == "collect" else ""
    return f"Nobody could play.{tied}"


def _worth(hand: HandResult, rules: Rules, seat: int) -> str:
    points = counted(rules.points(hand.hands[seat]), "pt")
    return "" if rules.scoring == "countdown" else f" ({points})"


def verdict(view: TableView) -> str:
    """The heading of a table that is over, and the reason where it needs one."""
    table, game = view.table, view.game
    assert table.ending is not None
    if table.ending == "declined":
        who = subjects(view)[1]
        return f"### Challenge declined\n{who} declined {seat_names(table)[0]}'s challenge."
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


def final_scores(view: TableView, game: View, faces: Faces) -> str:
    """Each place, with the figure that decided it."""
    table = view.table
    names, places = subjects(view), final_places(table, game.outcome)
    ranked = bool(game.outcome and game.outcome.winners)
    return lines(
        *(
            dotted(
                f"{placed(places[seat], medal=places[seat] == 1) if ranked else '▫️'} "
                + seat_title(table.seats[seat], names[seat]),
                _figure(game, seat, faces),
            )
            for seat in sorted(range(game.seats), key=places.__getitem__)
        )
    )


def _figure(game: View, seat: int, faces: Faces) -> str:
    rules, hand = game.rules, game.last_hand if game.outcome else None
    cards_left = f"{counted(game.counts[seat], 'card')} left"
    if rules.is_scored:
        gain = hand and hand.points[seat]
        return (
            f"{score(game, seat)} (+{gain})"
            if gain and game.hand_number > 1
            else score(game, seat) or ""
        )
    if hand is None or rules.scoring == "countdown":
        return dotted(score(game, seat), cards_left)
    held = hand.hands[seat]
    return (
        f"{counted(rules.points(held), 'pt')} left: {faces.cards(held)}"
        if held
        else "no cards left"
    )
