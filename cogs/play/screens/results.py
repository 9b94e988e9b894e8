"""How a hand came out, and the places at the end of a game."""

from itertools import islice

from cogs.common.i18n import say, say_n
from cogs.common.ui.faces import CardFaces
from cogs.common.ui.names import seat_names
from cogs.common.ui.parts import dotted, lines, small
from cogs.common.ui.teams import TEAM_MARKS, marked_team_name
from cogs.common.ui.words import placed, point_count
from cogs.play.screens.situation import score, seat_title
from cogs.play.screens.story import closing_moves, subjects
from engine.cards import Cards
from engine.events import HandResult, Played, most_held
from engine.rules import Rules
from engine.table.state import TableView
from engine.view import View

COMEBACK_CARDS = 3  # held at some point, beyond those that were dealt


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
    if view.table.rules.teams:
        team = marked_team_name(view.table.rules.side_of(hand.out))
        return say("### 🏁 {name} wins hand {hand}!", name=team, hand=hand.number)
    if hand.out == view.seat:
        return say("### 🏁 You win hand {hand}!", hand=hand.number)
    name = seat_names(view.table)[hand.out]
    return say("### 🏁 {name} wins hand {hand}!", name=name, hand=hand.number)


def how_it_closed(view: TableView, game: View, faces: CardFaces) -> str | None:
    hand = game.last_hand
    if hand is None:
        return None
    return lines(
        small(*closing_moves(view, game, hand, faces)),
        _how_it_ended(_at_the_end_of(view, hand), hand, game.rules, faces),
        _comeback(hand, game),
    )


def _comeback(hand: HandResult, game: View) -> str | None:
    most = 0 if hand.out is None else most_held(hand.log, hand.out, 0)
    if most < game.rules.cards_dealt(game.seats) + COMEBACK_CARDS:
        return None
    return say_n(
        "🔥 What a comeback, from {count} card!", "🔥 What a comeback, from {count} cards!", most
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
            return say("**You** finished with {card}.", card=card)
        return say("**{name}** finished with {card}.", name=names[hand.out], card=card)
    if rules.scoring != "collect":
        return say("Nobody could play.")
    scorer = next((seat for seat, gain in enumerate(hand.points) if gain), None)
    if scorer is None:
        return say("Nobody could play. The lowest hands tied, so nobody scored.")
    name, points = names[scorer], hand.points[scorer]
    if rules.teams:
        name = marked_team_name(rules.side_of(scorer))
    elif scorer == view.seat:
        return say(
            "Nobody could play. You had the lowest hand and scored the difference: **{points}**.",
            points=points,
        )
    return say(
        "Nobody could play. {name} had the lowest hand and scored the difference: **{points}**.",
        name=name,
        points=points,
    )


def final_scores(view: TableView, game: View, faces: CardFaces) -> str:
    """Each place, with the figure that decided it."""
    assert view.result is not None
    names, places, entries = subjects(view), view.result.places, []
    for seat in sorted(range(game.seats), key=places.__getitem__):
        place = placed(places[seat], medal=places[seat] == 1) if view.result.winners else "▫️"
        title = seat_title(view.table, view.table.seats[seat], names[seat])
        if game.rules.teams:
            title = f"{TEAM_MARKS[game.rules.side_of(seat)]} {title}"
        entries.append(dotted(f"{place} {title}", _figure(game, seat, faces)))
    if view.result.winners and any(one.person and not one.attended for one in view.table.seats):
        entries.append(small(say("Anyone who left or was away comes last.")))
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
    return say_n("{count} pt: {cards}", "{count} pts: {cards}", points, cards=cards)
