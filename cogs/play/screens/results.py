"""How a hand came out, and how a table ended."""

from itertools import islice

from cogs.common.i18n import phrase, say, say_n
from cogs.common.ui.faces import CardFaces
from cogs.common.ui.names import seat_names
from cogs.common.ui.parts import dotted, lines, small
from cogs.common.ui.words import listed, placed, point_count, sentences
from cogs.play.screens.situation import score, seat_title
from cogs.play.screens.story import closing_moves, subjects
from engine.cards import Cards
from engine.events import HandResult, Played
from engine.rules import Rules
from engine.table.results import GIVEN_UP, Result
from engine.table.state import TableView
from engine.tournament.tournament import FINAL_TABLE
from engine.view import View

_ENDINGS = {
    "deserted": (
        phrase("Game deserted"),
        phrase("Everyone left or stayed away, so there is no winner."),
    ),
    "moderator": (phrase("Table closed"), phrase("A moderator ended it.")),
    "channel_deleted": (phrase("Table closed"), phrase("Its channel was deleted.")),
    "bot_removed": (phrase("Table closed"), phrase("The bot was removed from the server.")),
    "unplayable": (
        phrase("Table closed"),
        phrase("The saved game could not be reopened. It counts for nothing."),
    ),
    "closed": (phrase("Table closed"), phrase("It was called off, and counts for nothing.")),
    "expired": (
        phrase("Table expired"),
        phrase("No game began in time. Open another with `/eights start`."),
    ),
}
_NO_LONGER_REPLAYS = (
    phrase("Game over"),
    phrase("Its result stands, but its cards can no longer be shown."),
)


def is_fresh(game: View) -> bool:
    """Whether the last hand is still news: there has not yet been a round of plays since."""
    plays = (event for event in game.log if isinstance(event, Played))  # a pile can be reshuffled
    return game.last_hand is not None and not any(islice(plays, game.seats, None))


def hand_result(view: TableView, game: View, faces: CardFaces) -> str | None:
    """The last finished hand: how it ended, the cards left, and how the scores moved."""
    hand, rules = game.last_hand, game.rules
    if hand is None:
        return None
    closing = how_it_closed(view, game, faces)
    view = _at_the_end_of(view, hand)
    names, seats = subjects(view), []
    for seat, cards in sorted(enumerate(hand.hands), key=lambda one: rules.points(one[1])):
        gain, total = hand.points[seat], hand.totals[seat]
        moved = None
        if gain and not game.outcome:
            moved = say("{before} → **{after}** pts", before=total - gain, after=total)
        if cards or moved:
            seats.append(
                dotted(_held(view, seat, cards, rules, faces) if cards else names[seat], moved)
            )
    return lines(
        _hand_heading(view, hand) if rules.is_scored and not game.outcome else None,
        closing,
        *seats,
    )


def _at_the_end_of(view: TableView, hand: HandResult) -> TableView:
    return view.as_it_was((hand.number, len(hand.log) - 1))


def _hand_heading(view: TableView, hand: HandResult) -> str:
    if hand.out is None:
        return say("### 🏁 Hand {hand} is over", hand=hand.number)
    if hand.out == view.seat:
        return say("### 🏁 You win hand {hand}!", hand=hand.number)
    name = seat_names(view.table)[hand.out]
    return say("### 🏁 {name} wins hand {hand}", name=name, hand=hand.number)


def how_it_closed(view: TableView, game: View, faces: CardFaces) -> str | None:
    hand = game.last_hand
    if hand is None:
        return None
    return lines(
        small(*closing_moves(view, game, hand, faces)),
        _how_it_ended(_at_the_end_of(view, hand), hand, game.rules, faces),
    )


def _held(view: TableView, seat: int, cards: Cards, rules: Rules, faces: CardFaces) -> str:
    shown = faces.cards(cards)
    if rules.scoring != "countdown":
        shown += f" ({point_count(rules.points(cards))})"
    if seat == view.seat:
        return say("You held {cards}", cards=shown)
    return say("{name} held {cards}", name=seat_names(view.table)[seat], cards=shown)


def _how_it_ended(view: TableView, hand: HandResult, rules: Rules, faces: CardFaces) -> str:
    names = seat_names(view.table)
    if hand.ending == "drawn":
        return say("The cards ran out, so nobody won that hand.")
    if hand.out is not None:
        card = faces.card(hand.top)
        if hand.out == view.seat:
            return say("**You** went out with {card}.", card=card)
        return say("**{name}** went out with {card}.", name=names[hand.out], card=card)
    if rules.scoring != "collect":
        return say("Nobody could play.")
    scorer = next((seat for seat, gain in enumerate(hand.points) if gain), None)
    if scorer is None:
        return say("Nobody could play. The lowest hands tied, so nobody scored.")
    name, points = names[scorer], hand.points[scorer]
    if scorer == view.seat:
        return say(
            "Nobody could play. You held the least and scored **{points}**, the difference.",
            points=points,
        )
    return say(
        "Nobody could play. {name} held the least and scored **{points}**, the difference.",
        name=name,
        points=points,
    )


def verdict(view: TableView) -> str:
    """The heading of a table that is over, and the reason where it needs one."""
    table, game, result = view.table, view.game, view.result
    assert table.ending is not None
    names = seat_names(table)
    if table.ending == "declined":
        host, name = names[:2]
        return lines(
            say("### Challenge declined"),
            say("You declined {host}'s challenge.", host=host)
            if view.seat
            else say("{name} declined {host}'s challenge.", name=name, host=host),
        )
    if not (game and result) or table.ending not in ("played_out", "forfeit", *GIVEN_UP):
        heading, why = _ENDINGS.get(table.ending, _NO_LONGER_REPLAYS)
        return lines(f"### {heading()}", why())
    if table.ending in GIVEN_UP:
        return lines(say("### Game over: the house wins"), _given_up(view))
    won, reason = result.winners, _reason(view, game, result)
    if result.is_drawn and any(one.why == "drawn" for one in result.seats):
        return say("### Game over: it's a draw")
    if not won:
        return lines(say("### Game over: no winner"), reason)
    is_the_final = table.tournament and table.tournament.table_number == FINAL_TABLE
    if is_the_final and len(won) == 1 and table.seats[won[0]].person:
        # Said here too, as the tournament's own message may be in another channel.
        return lines(say("### 🏆 {name} wins the tournament!", name=names[won[0]]), reason)
    if won == (view.seat,):
        return lines(say("### 🏆 You win!"), reason)
    who = listed([names[seat] for seat in won])
    if len(won) > 1:
        return lines(say("### 🏆 {names} share the win!", names=who), reason)
    return lines(say("### 🏆 {name} wins!", name=who), reason)


def _reason(view: TableView, game: View, result: Result) -> str | None:
    """The explanation, when someone's leaving decided the game and the cards did not."""
    whys = {one.why for one in result.seats}
    if result.ending == "forfeit" and result.winners:
        return say("Everyone else left.")
    if "walkover" in whys:
        return sentences(
            say("Everyone else left in the first few turns, which is too early for a win."),
            say("The tournament counts it as a walkover.") if view.table.tournament else None,
        )
    if not result.winners:
        return say("Everyone left or stayed away, so there is no winner.")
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
        return say("You stayed away for a week.")
    return say("{name} stayed away for a week.", name=name)


def final_scores(view: TableView, game: View, faces: CardFaces) -> str:
    """Each place, with the figure that decided it."""
    assert view.result is not None
    names, places, entries = subjects(view), view.result.places, []
    for seat in sorted(range(game.seats), key=places.__getitem__):
        place = placed(places[seat], medal=places[seat] == 1) if view.result.winners else "▫️"
        title = seat_title(view.table.seats[seat], names[seat])
        entries.append(dotted(f"{place} {title}", _figure(game, seat, faces)))
    return lines(*entries)


def _figure(game: View, seat: int, faces: CardFaces) -> str | None:
    rules, hand = game.rules, game.last_hand if game.outcome else None
    if rules.is_scored:
        gain = hand.points[seat] if hand and game.hand_number > 1 else 0
        return f"{score(game, seat)} (+{gain})" if gain else score(game, seat)
    if hand is None or rules.scoring == "countdown":
        cards_left = say_n("{count} card left", "{count} cards left", game.counts[seat])
        return dotted(score(game, seat), cards_left)
    held = hand.hands[seat]
    if not held:
        return say("no cards left")
    points, cards = rules.points(held), faces.cards(held)
    return say_n("holding {count} pt: {cards}", "holding {count} pts: {cards}", points, cards=cards)
