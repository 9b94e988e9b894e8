"""Tells what has happened, one line a turn."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

from cogs.common.i18n import say, say_as, say_n_as
from cogs.common.ui.card_words import effect_tag
from cogs.common.ui.faces import CardFaces, suit_word
from cogs.common.ui.names import seat_names, you
from cogs.common.ui.parts import dotted
from cogs.common.ui.words import in_a_row, letter_width, listed, sentences, with_note
from cogs.play.screens.move_phrases import MOVE_PHRASES
from engine.cards import Cards
from engine.events import (
    Drew,
    Event,
    HandResult,
    Named,
    Passed,
    Played,
    Reshuffled,
    Skipped,
    cards_gained,
)
from engine.table.state import TableView
from engine.view import View

PUBLIC_TURNS = 3
FEWEST_ROWS = 3  # of story that a hand shows. It always has as many, so that its height is steady.
ROW_WIDTH = 40  # in letters of small print, on a phone
BIG_STACK, HUGE_STACK = 4, 8  # cards
MOST_CARDS_NAMED = 4
MOST_CAUSES = 3  # cards named as the reason for a draw or a skip
BLANK = "\N{ZERO WIDTH SPACE}"  # Discord drops an empty line
_EMOJI = re.compile(r"<:\w+:\d+>")


@dataclass(slots=True)
class _Turn:
    seat: int
    start: int  # its place in the log
    end: int  # and the place after it
    events: list[Event] = field(default_factory=list)
    reshuffled: bool = False
    drawn: Cards = ()  # known for the viewer's own turns only


class _Action(NamedTuple):
    kind: str  # of `MOVE_PHRASES`
    values: dict[str, object]
    tags: str = ""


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
            turn = _Turn(event.seat, place, place + 1)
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
    return [
        you() if seat == view.seat else name for seat, name in enumerate(seat_names(view.table))
    ]


def last_moves(view: TableView, game: View, faces: CardFaces) -> list[str]:
    narrator = _Narrator(view._replace(seat=None), game, faces)
    # Bots move at once, so a timeout just before their turns is kept, or nobody would see it.
    told = [
        (turn, _why_bot_moved(view, game, turn))
        for turn in _last_turns(game, max(game.seats, PUBLIC_TURNS))
    ]
    earlier = [(turn, why) for turn, why in told[:-PUBLIC_TURNS] if why]
    story = [narrator.line(*one) for one in (*earlier[-1:], *told[-PUBLIC_TURNS:])]
    return story + [BLANK] * (PUBLIC_TURNS - len(story))


def _why_bot_moved(view: TableView, game: View, turn: _Turn) -> str | None:
    """Why the house moved, if it did so for a person who is still at the table."""
    view = view.as_it_was((game.hand_number, turn.start))
    seat = view.table.seats[turn.seat]
    its_end = game.hand_number, turn.start + len(turn.events) - 1
    if its_end not in view.stood_in or seat.owner_id is None or isinstance(turn.events[0], Skipped):
        return None
    if turn.seat == view.seat:
        return say("⏰ You ran out of time.") if seat.attended else say("⏰ You're away.")
    name = seat_names(view.table)[turn.seat]
    if seat.attended:
        return say("⏰ {name} ran out of time.", name=name)
    return say("⏰ {name} is away.", name=name)


def closing_moves(view: TableView, game: View, hand: HandResult, faces: CardFaces) -> list[str]:
    """The turns that led up to the end of a hand. Some may have been made without a press."""
    counts = tuple(map(len, hand.hands))
    game = game._replace(log=hand.log, hand_number=hand.number, counts=counts, seat=None)
    turns = _last_turns(game, PUBLIC_TURNS + 1)
    last = turns[-1]
    if hand.out is not None and len(last.events) == 1 and not _why_bot_moved(view, game, last):
        turns.pop()  # the hand's result says who went out, and with what
    narrator, shown = _Narrator(view, game, faces), turns[-PUBLIC_TURNS:]
    return [narrator.line(turn, _why_bot_moved(view, game, turn)) for turn in shown]


def latest_news(view: TableView, game: View, faces: CardFaces, notes: Sequence[str]) -> list[str]:
    """The newest turns that fit above `notes`, and any cards that the reader drew in the others."""
    narrator, rows = _Narrator(view, game, faces), max(FEWEST_ROWS, game.seats - 1)
    missed = list(_turns_backwards(game, view.moved_at or 0))
    told = [
        (turn, narrator.line(turn, _why_bot_moved(view, game, turn)))
        for turn in _last_turns(game, rows)
    ]
    while True:
        named = [turn for turn, _ in told if not turn.drawn[MOST_CARDS_NAMED:]]
        drawn = [card for turn in missed[::-1] if turn not in named for card in turn.drawn]
        new = [card for card in drawn if card in game.hand]
        story = [line for _, line in told]
        story += [say("You also drew {cards}", cards=faces.cards(new))] * bool(new)
        spare = rows - sum(map(_rows_taken, (*story, *notes)))
        if spare >= 0 or len(told) <= (0 if new and notes else 1):
            return [*story, *notes, *[BLANK] * spare]
        del told[0]


def _rows_taken(line: str) -> int:
    shown = _EMOJI.sub("...", line).replace("\\", "").replace("**", "")
    return math.ceil(sum(map(letter_width, shown)) / ROW_WIDTH)


class _Narrator(NamedTuple):
    view: TableView
    game: View
    faces: CardFaces

    def _who(self, seat: int, place: int) -> tuple[str, bool]:
        """Who held a seat at that place in the log, and whether they are the reader."""
        then = self.view.as_it_was((self.game.hand_number, place))
        return seat_names(then.table)[seat], then.seat == seat

    def line(self, turn: _Turn, why_bot_moved: str | None = None) -> str:
        name, is_reader = self._who(turn.seat, turn.start)
        if why_bot_moved:
            name, is_reader = say("A bot"), False
        elif self._was_played_for_a_leaver(turn):
            name, is_reader = say("{name}'s bot", name=name), False
        actions = [
            with_note(MOVE_PHRASES[kind][is_reader](name=name, **values), tags)
            for kind, values, tags in self._actions(turn)
        ]
        reshuffled = say("(discards reshuffled)") if turn.reshuffled else None
        return sentences(why_bot_moved, dotted(*actions), reshuffled)

    def _was_played_for_a_leaver(self, turn: _Turn) -> bool:
        hand = self.game.hand_number
        has_left = self.view.as_it_was((hand, turn.start)).table.seats[turn.seat].left
        return (
            has_left
            and (hand, turn.end - 1) in self.view.stood_in
            and not isinstance(turn.events[0], Skipped)
        )

    def _actions(self, turn: _Turn) -> Iterator[_Action]:
        if isinstance(turn.events[0], Skipped):
            yield self._skipped(turn)
            return
        drawn = iter(turn.drawn)
        took = ""  # in an ordinary draw, which shares its sentence with what comes next
        runs = [(cause, list(run)) for cause, run in groupby(turn.events, _kind_of)]
        for cause, events in runs:
            if count := sum(event.count for event in events if isinstance(event, Drew)):
                what = self._drawn(count, tuple(islice(drawn, count)))
                if cause == "refill":
                    yield _Action("counted_down", {"number": count})
                elif cause == "no_call":
                    yield _Action("did_not_call", {"drawn": what})
                elif cause == "owed" and count >= HUGE_STACK:
                    yield _Action("buried", {"drawn": what})
                elif cause == "owed" and count >= BIG_STACK and self._debts(turn.start)[1:]:
                    yield _Action("hit", {"drawn": what})
                elif cause == "owed":
                    debts = self._debts(turn.start)
                    why = self._causes(debts) if debts else ""
                    yield _Action("paid" if debts else "drew", {"drawn": what, "cause": why})
                else:
                    took = what
            elif plays := [event for event in events if isinstance(event, Played)]:
                yield from self._played(plays, took)
                took = ""
            elif isinstance(named := events[0], Named):
                yield _Action("named", {"suit": suit_word(named.suit)})
            elif runs[0][0] != "owed" or runs[2:]:
                drew = "drew" if self.game.rules.draw == "one" else "drew_and_passed"
                yield _Action(drew if took else "passed", {"drawn": took})
                took = ""
        if took:
            yield _Action("drew", {"drawn": took})
        last = turn.events[-1]
        if isinstance(last, Played) and not last.call and self._held_after(turn) == 1:
            yield _Action("one_left", {})

    def _held_after(self, turn: _Turn) -> int:
        later = self.game.log[turn.end :]
        theirs = (one for one in later if isinstance(one, Drew | Played) and one.seat == turn.seat)
        return self.game.counts[turn.seat] - sum(map(cards_gained, theirs))

    def _drawn(self, count: int, cards: Cards) -> str:
        if 0 < len(cards) <= MOST_CARDS_NAMED:
            return self.faces.cards(cards)
        return say_n_as('after "drew"', "{count} card", "{count} cards", count)

    def _played(self, plays: list[Played], took: str) -> Iterator[_Action]:
        last, effects = plays[-1], [self.game.rules.effect_of(play.card) for play in plays]
        kind = "drew_and_played" if took else "played"
        cards = self.faces.as_played(play.card for play in plays)
        values: dict[str, object] = {"drawn": took, "cards": cards}
        if last.suit is not None:
            kind, values["suit"] = f"{kind}_wild", suit_word(last.suit)
        tags = in_a_row(effect_tag(effect) for effect in effects if effect)
        yield _Action(kind, values, tags)
        if last.call:
            yield _Action("called", {})

    def _plays_before(self, place: int) -> Iterator[tuple[int, Played]]:
        """With their places in the log. Newest first, as far back as a debt can reach."""
        for at in range(place - 1, -1, -1):
            event = self.game.log[at]
            if isinstance(event, Passed) or _is_draw_before_a_play(event):
                return
            if isinstance(event, Played):
                yield at, event

    def _skipped(self, turn: _Turn) -> _Action:
        skips, reverses = [], []
        for number, (at, play) in enumerate(self._plays_before(turn.start)):
            if number and not play.more:
                break
            effect = self.game.rules.effect_of(play.card)
            if effect and effect.skips:
                skips.append((at, play))
            elif effect and effect.reverses:
                reverses.append((at, play))
        if skips and self.view.seat not in (None, turn.seat):
            return _Action("skipped", {})  # the line before says by what
        cause = self._causes(skips or reverses)
        return _Action("skipped_by" if skips else "reversed", {"cause": cause})

    def _debts(self, place: int) -> list[tuple[int, Played]]:
        """The cards that a draw at this place in the log paid for."""
        debts = []
        for at, play in self._plays_before(place):
            effect = self.game.rules.effect_of(play.card)
            if effect and effect.cancels:
                break
            if effect and effect.draw:
                debts.append((at, play))
        return debts

    def _causes(self, newest_first: list[tuple[int, Played]]) -> str:
        parts = [say_as("a cause", "earlier cards")] * (len(newest_first) > MOST_CAUSES)
        told = [(self._who(play.seat, at), play) for at, play in newest_first[:MOST_CAUSES][::-1]]
        for (name, is_reader), plays in groupby(told, itemgetter(0)):
            cards = self.faces.as_played(play.card for _, play in plays)
            parts.append(
                say_as("a cause", "your {cards}", cards=cards)
                if is_reader
                else say_as("a cause", "{name}'s {cards}", name=name, cards=cards)
            )
        return listed(parts)


def _kind_of(event: Event) -> str:
    return event.cause if isinstance(event, Drew) else type(event).__name__
