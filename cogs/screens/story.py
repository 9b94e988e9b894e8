"""Tells what has happened, one line a turn."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import NamedTuple

from cogs.screens.card_words import effect_tag
from cogs.screens.faces import Faces, suit_word
from cogs.screens.names import seat_names
from cogs.screens.words import counted, listed
from engine.cards import Cards
from engine.events import Drew, Event, HandResult, Named, Passed, Played, Reshuffled, Skipped
from engine.view import View
from model.state import TableView

PUBLIC_TURNS = 3
STEADY_TURNS = 4  # that a hand always shows, so that its height stays the same
PRIVATE_TURNS = 10
MOST_CARDS_NAMED = 4
MOST_CAUSES = 3  # cards named as the reason for a draw or a skip
YOU = "You"
BLANK = "\N{ZERO WIDTH SPACE}"  # Discord drops an empty line


@dataclass(slots=True)
class _Turn:
    seat: int
    start: int  # its place in the log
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
        # A turn is its draws, then its plays or a pass, and then any cards that the plays bring.
        goes_on = event.more if isinstance(event, Played) else _is_draw_before_a_play(event)
        if turn and not (goes_on or _is_draw_after_a_play(turn.events[0])):
            yield turn
            turn = None
        if turn is None:
            if place < since:
                return
            turn = _Turn(event.seat, place)
        turn.start = place
        turn.events.insert(0, event)
        if isinstance(event, Drew) and event.seat == game.seat:
            turn.drawn, untold = untold[-event.count :] + turn.drawn, untold[: -event.count]
    if turn:
        yield turn


def _is_draw_before_a_play(event: Event) -> bool:
    return isinstance(event, Drew) and event.cause in ("turn", "owed")


def _is_draw_after_a_play(event: Event) -> bool:
    return isinstance(event, Drew) and event.cause in ("refill", "no_call")


def _last_turns(game: View, count: int) -> list[_Turn]:
    return list(islice(_turns_backwards(game), count))[::-1]


def subjects(view: TableView) -> list[str]:
    """Each seat's name, with the reader as "You"."""
    return [YOU if seat == view.seat else name for seat, name in enumerate(seat_names(view.table))]


def last_moves(view: TableView, game: View, faces: Faces) -> list[str]:
    teller = _Teller(seat_names(view.table), game, faces)
    return [teller.line(turn, _stand_in(view, turn)) for turn in _last_turns(game, PUBLIC_TURNS)]


def _stand_in(view: TableView, turn: _Turn) -> str | None:
    """Who moved, if it was the house for a person who is still at the table."""
    seat = view.table.seats[turn.seat]
    if turn.start + len(turn.events) - 1 not in view.stood_in or seat.owner_id is None:
        return None
    if isinstance(turn.events[0], Skipped):
        return None
    if turn.seat == view.seat:
        return "⏰ Your time ran out, so the house"
    name = seat_names(view.table)[turn.seat]
    if seat.attended:
        return f"⏰ {name}'s time ran out, so the house"
    return f"⏰ {name} is away, so the house"


def closing_moves(names: list[str], game: View, hand: HandResult, faces: Faces) -> list[str]:
    """The turns that led up to the end of a hand. Some may have been made without a press."""
    game = game._replace(log=hand.log, seat=None)
    turns = _last_turns(game, PUBLIC_TURNS + 1)
    is_told_anyway = hand.out is not None and len(turns[-1].events) == 1
    before_the_end = turns[:-1] if is_told_anyway else turns
    return list(map(_Teller(names, game, faces).line, before_the_end[-PUBLIC_TURNS:]))


def latest_news(view: TableView, game: View, faces: Faces) -> list[str]:
    """The last round of turns, or all since the reader's own move if those are more."""
    teller, steady = _Teller(subjects(view), game, faces), min(game.seats, STEADY_TURNS)
    missed = list(_turns_backwards(game, view.moved_at or 0))
    turns = _last_turns(game, min(max(len(missed), steady), PRIVATE_TURNS))
    story = [teller.line(turn, _stand_in(view, turn)) for turn in turns]
    if len(missed) > len(turns):
        story.insert(0, f"… {counted(len(missed) - len(turns), 'earlier turn')}")
    unnamed = [
        turn.drawn for turn in missed[::-1] if turn not in turns or turn.drawn[MOST_CARDS_NAMED:]
    ]
    if new := [card for cards in unnamed for card in cards if card in game.hand]:
        story.append(f"New in your hand: {faces.cards(new)}")
    return story + [BLANK] * (steady - len(story))


def why_owed(view: TableView, game: View, faces: Faces) -> str:
    """The cards that the debt on the table comes from, and who played them."""
    return _Teller(subjects(view), game, faces).debt_before(len(game.log))


class _Teller(NamedTuple):
    names: list[str]
    game: View
    faces: Faces

    def line(self, turn: _Turn, subject: str | None = None) -> str:
        subject = subject or self.names[turn.seat]
        if isinstance(turn.events[0], Skipped):
            return f"{subject} {self._skipped(turn, subject)}"
        deeds: list[str] = []
        drawn = iter(turn.drawn)
        for cause, run in groupby(turn.events, _kind_of):
            events = list(run)
            if count := sum(event.count for event in events if isinstance(event, Drew)):
                deeds.append(self._drew(turn, cause, count, tuple(islice(drawn, count))))
            elif plays := [event for event in events if isinstance(event, Played)]:
                deeds += self._played(plays)
            elif isinstance(named := events[0], Named):
                deeds.append(f"named {suit_word(named.suit)}")
            elif _kind_of(turn.events[0]) != "owed" or len(deeds) > 1:
                deeds.append("passed")
        return f"{subject} {listed(deeds)}" + (" (discards reshuffled)" if turn.reshuffled else "")

    def _drew(self, turn: _Turn, cause: str, count: int, cards: Cards) -> str:
        if cause == "refill":
            return f"counted down to {count} new cards" if count > 1 else "counted down"
        what = (
            self.faces.cards(cards)
            if 0 < len(cards) <= MOST_CARDS_NAMED
            else counted(count, "card")
        )
        if cause == "no_call":
            return f"drew {what} for not calling “Last card!”"
        debt = self.debt_before(turn.start) if cause == "owed" else ""
        return f"drew {what} because of {debt}" if debt else f"drew {what}"

    def _played(self, plays: list[Played]) -> list[str]:
        last, effects = plays[-1], [self.game.rules.effect_of(play.card) for play in plays]
        text = f"played {' '.join(self.faces.card(play.card) for play in plays)}"
        if last.suit is not None:
            text += f" for {suit_word(last.suit)}"
        if tags := [effect_tag(effect) for effect in effects if effect]:
            text += f" ({', '.join(tags)})"
        return [text, "called “Last card!”"] if last.call else [text]

    def _plays_before(self, place: int) -> Iterator[Played]:
        """Newest first, as far back as a debt can reach."""
        for event in map(self.game.log.__getitem__, range(place - 1, -1, -1)):
            if isinstance(event, Passed) or _is_draw_before_a_play(event):
                return
            if isinstance(event, Played):
                yield event

    def _skipped(self, turn: _Turn, subject: str) -> str:
        skips, reverses = [], []
        for number, play in enumerate(self._plays_before(turn.start)):
            if number and not play.more:
                break
            effect = self.game.rules.effect_of(play.card)
            if effect and effect.skips:
                skips.append(play)
            elif effect and effect.reverses:
                reverses.append(play)
        if skips and YOU in self.names and subject != YOU:
            return "was skipped"  # the line before says by what
        if skips:
            return f"{'were' if subject == YOU else 'was'} skipped by {self._whose(skips)}"
        return f"lost a turn when {self._whose(reverses)} reversed play"

    def debt_before(self, place: int) -> str:
        debts = []
        for play in self._plays_before(place):
            effect = self.game.rules.effect_of(play.card)
            if effect and effect.cancels:
                break
            if effect and effect.draw:
                debts.append(play)
        return self._whose(debts) if debts else ""

    def _whose(self, newest_first: list[Played]) -> str:
        parts = ["earlier cards"] * (len(newest_first) > MOST_CAUSES)
        for seat, plays in groupby(newest_first[:MOST_CAUSES][::-1], lambda play: play.seat):
            owner = "your" if self.names[seat] == YOU else f"{self.names[seat]}'s"
            parts.append(f"{owner} {' '.join(self.faces.card(play.card) for play in plays)}")
        return listed(parts)


def _kind_of(event: Event) -> str:
    return event.cause if isinstance(event, Drew) else type(event).__name__
