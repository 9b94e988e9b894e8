"""Tells what has happened, one line a turn."""

from dataclasses import dataclass, field

from cogs.screens.faces import Faces, suit_word
from cogs.screens.words import counted, listed, seat_names
from engine.cards import Cards
from engine.events import Drew, Event, HandResult, Named, Passed, Played, Reshuffled, Skipped
from engine.view import View
from tables.state import TableView

PUBLIC_TURNS = 3
PRIVATE_TURNS = 10
MOST_CARDS_NAMED = 4


@dataclass(slots=True)
class _Turn:
    seat: int
    end: int = 0  # the length of the log after its last event
    events: list[Event] = field(default_factory=list)
    reshuffled: bool = False
    drawn: Cards = ()  # known for the viewer's own turns only


def _turns(game: View) -> list[_Turn]:
    turns: list[_Turn] = []
    closed, reshuffled, own_draws = True, False, 0
    for place, event in enumerate(game.log):
        if isinstance(event, Reshuffled):
            reshuffled = True
            continue
        refill = isinstance(event, Drew) and event.cause == "refill"
        if closed and not refill:
            turns.append(_Turn(event.seat))
        turn = turns[-1]
        turn.events.append(event)
        turn.end, turn.reshuffled = place + 1, turn.reshuffled or reshuffled
        closed, reshuffled = refill or not isinstance(event, Drew), False
        if isinstance(event, Drew) and event.seat == game.seat:
            turn.drawn += game.draws[own_draws : own_draws + event.count]
            own_draws += event.count
    return turns


def _since_own_move(view: TableView, game: View) -> list[_Turn]:
    return [turn for turn in _turns(game) if turn.end > (view.moved_at or 0)]


def last_moves(view: TableView, game: View, faces: Faces) -> list[str]:
    names = seat_names(view.table)
    return [_line(turn, names[turn.seat], game, faces) for turn in _turns(game)[-PUBLIC_TURNS:]]


def closing_moves(names: list[str], game: View, hand: HandResult, faces: Faces) -> list[str]:
    """The turns that led up to the end of a hand. Some may have been made without a press."""
    turns = _turns(game._replace(log=hand.log, seat=None))
    before_the_end = turns if hand.out is None else turns[:-1]
    return [_line(turn, names[turn.seat], game, faces) for turn in before_the_end[-PUBLIC_TURNS:]]


def since_your_move(view: TableView, game: View, faces: Faces) -> list[str]:
    names, turns = seat_names(view.table), _since_own_move(view, game)
    story = []
    for place, turn in list(enumerate(turns))[-PRIVATE_TURNS:]:
        if turn.seat != game.seat:
            subject = names[turn.seat]
        elif (place == 0 and view.moved_at is not None) or isinstance(turn.events[0], Skipped):
            subject = "You"
        else:
            subject = "Done for you:"
        story.append(_line(turn, subject, game, faces))
    untold = len(turns) - len(story)
    return [f"… {counted(untold, 'earlier turn')}", *story] if untold else story


def new_cards(view: TableView, game: View) -> Cards:
    """The cards that the viewer has drawn since their last move, and still holds."""
    turns = _since_own_move(view, game)
    return tuple(card for turn in turns for card in turn.drawn if card in game.hand)


def _line(turn: _Turn, subject: str, game: View, faces: Faces) -> str:
    draws = [event for event in turn.events if isinstance(event, Drew)]
    drew = sum(draw.count for draw in draws if draw.cause != "refill")
    refill = sum(draw.count for draw in draws) - drew
    deeds = []
    if drew:
        named = turn.drawn and drew <= MOST_CARDS_NAMED
        deeds.append(f"drew {faces.cards(turn.drawn[:drew]) if named else counted(drew, 'card')}")
    for event in turn.events:
        match event:
            case Played():
                deeds.append(_play(event, game, faces))
            case Named():
                deeds.append(f"named {suit_word(event.suit)}")
            case Passed():
                deeds.append("passed")
            case Skipped():
                deeds.append("missed a turn")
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
