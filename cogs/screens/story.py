"""Tells what has happened, one line a turn."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from cogs.screens.faces import Faces, suit_word
from cogs.screens.names import seat_names
from cogs.screens.words import counted, listed
from engine.cards import Card, Cards
from engine.events import Drew, Event, HandResult, Named, Passed, Played, Reshuffled, Skipped
from engine.view import View
from model.state import TableView

PUBLIC_TURNS = 3
PRIVATE_TURNS = 10
MOST_CARDS_NAMED = 4


class News(NamedTuple):
    lines: list[str]
    new_cards: list[Card]  # those that the viewer drew, and still holds


@dataclass(slots=True)
class _Turn:
    seat: int
    events: list[Event] = field(default_factory=list)
    reshuffled: bool = False
    drawn: Cards = ()  # known for the viewer's own turns only


def _turns_backwards(game: View, since: int = 0) -> Iterator[_Turn]:
    """Newest first, so that a long hand costs no more to tell than a short one.

    Turns that were over when the log was `since` events long are left out.
    """
    turn: _Turn | None = None
    untold = game.draws
    for place in range(len(game.log) - 1, -1, -1):
        event = game.log[place]
        if isinstance(event, Reshuffled):
            assert turn is not None  # a draw always follows
            turn.reshuffled = True
            continue
        # A turn is its draws, then a play or a pass, and then perhaps Countdown's new cards.
        goes_on = isinstance(event, Drew) and not _is_refill(event)
        if turn and not (goes_on or _is_refill(turn.events[0])):
            yield turn
            turn = None
        if turn is None:
            if place < since:
                return
            turn = _Turn(event.seat)
        turn.events.insert(0, event)
        if isinstance(event, Drew) and event.seat == game.seat:
            turn.drawn, untold = untold[-event.count :] + turn.drawn, untold[: -event.count]
    if turn:
        yield turn


def _is_refill(event: Event) -> bool:
    return isinstance(event, Drew) and event.cause == "refill"


def _last_turns(game: View, count: int) -> list[_Turn]:
    return list(islice(_turns_backwards(game), count))[::-1]


def last_moves(view: TableView, game: View, faces: Faces) -> list[str]:
    names = seat_names(view.table)
    return [_line(turn, names[turn.seat], game, faces) for turn in _last_turns(game, PUBLIC_TURNS)]


def closing_moves(names: list[str], game: View, hand: HandResult, faces: Faces) -> list[str]:
    """The turns that led up to the end of a hand. Some may have been made without a press."""
    turns = _last_turns(game._replace(log=hand.log, seat=None), PUBLIC_TURNS + 1)
    before_the_end = turns if hand.out is None else turns[:-1]
    return [_line(turn, names[turn.seat], game, faces) for turn in before_the_end[-PUBLIC_TURNS:]]


def since_your_move(view: TableView, game: View, faces: Faces) -> News:
    names, turns = seat_names(view.table), list(_turns_backwards(game, view.moved_at or 0))[::-1]
    story = []
    for place, turn in list(enumerate(turns))[-PRIVATE_TURNS:]:
        if turn.seat != game.seat:
            subject = names[turn.seat]
        elif (place == 0 and view.moved_at is not None) or isinstance(turn.events[0], Skipped):
            subject = "You"
        else:
            subject = "Done for you:"
        story.append(_line(turn, subject, game, faces))
    if untold := len(turns) - len(story):
        story.insert(0, f"… {counted(untold, 'earlier turn')}")
    return News(story, [card for turn in turns for card in turn.drawn if card in game.hand])


def _line(turn: _Turn, subject: str, game: View, faces: Faces) -> str:
    deeds = []
    drew = refill = 0
    for event in turn.events:
        match event:
            case Played():
                deeds.append(_play(event, game, faces))
            case Drew(cause="refill"):
                refill += event.count
            case Drew():
                drew += event.count
            case Named():
                deeds.append(f"named {suit_word(event.suit)}")
            case Passed():
                deeds.append("passed")
            case Skipped():
                deeds.append("missed a turn")
    if drew:
        named = turn.drawn and drew <= MOST_CARDS_NAMED
        cards = faces.cards(turn.drawn[:drew]) if named else counted(drew, "card")
        deeds.insert(0, f"drew {cards}")
    if refill:
        deeds.append(f"counted down to {refill} new cards" if refill > 1 else "counted down")
    return f"{subject} {listed(deeds)}" + (" (discards reshuffled)" if turn.reshuffled else "")


def _play(event: Played, game: View, faces: Faces) -> str:
    text = f"played {faces.card(event.card)}"
    if event.suit is not None:
        text += f" for {suit_word(event.suit)}"
    if event.card.rank == game.rules.reverse and game.seats > 2:
        text += " (reverse)"
    return text
