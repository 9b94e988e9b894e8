"""What the public history says about each hand, for the networks that play basic games.

It keeps slots as `clues` does for any rules. It is separate because the networks were trained on
it, and because training compiles the `note_` functions, which may use only numbers and indexing.
"""

from typing import NamedTuple

from engine.cards import PACK
from engine.events import Drew, Named, Passed, Played, Reshuffled
from engine.house.clues import counts_and_wilds_at_the_deal
from engine.view import View

# Three readings of the same history: what the rules prove; what follows if people play whenever
# they can; and what follows if they also save wilds and shed their highest card first.
CERTAIN, LIKELY, TEXTBOOK = 0, 1, 2
READINGS = 3
MOST_CARDS = 104

SUIT_MASK = (1 << 13) - 1
ACES_MASK = 1 | 1 << 13 | 1 << 26 | 1 << 39


class Tracker(NamedTuple):
    counts: list[int]
    excluded: list[list[int]]  # [seat * READINGS + reading][slot], oldest slot first
    named: list[float]  # [seat * 4 + suit]: how freshly the seat asked for that suit
    switched: list[float]  # the same for changing suit by rank: negative for the suit left
    surprises: list[int]  # each seat's plays that the textbook reading had ruled out


def rank_mask(rank: int) -> int:
    """The four faces of a rank, or none for 0."""
    return ACES_MASK << (rank - 1) if rank else 0


def fit_mask(suit: int, rank: int, wild: int) -> int:
    """The faces that may be played. `rank` is 0 when a wild named the suit."""
    return SUIT_MASK << 13 * suit | rank_mask(rank) | rank_mask(wild)


def note_lacking(tracker: Tracker, seat: int, faces: int, surest: int) -> None:
    """The seat holds none of `faces`, by the reading `surest` and all less certain ones."""
    for reading in range(surest, READINGS):
        excluded = tracker.excluded[seat * READINGS + reading]
        for slot in range(tracker.counts[seat]):
            excluded[slot] |= faces


def note_cards_taken(tracker: Tracker, seat: int, count: int) -> None:
    held = tracker.counts[seat]
    for reading in range(READINGS):
        excluded = tracker.excluded[seat * READINGS + reading]
        for slot in range(held, held + count):
            excluded[slot] = 0
    tracker.counts[seat] = held + count


def note_draw(tracker: Tracker, seat: int, count: int, fits: int, free: bool) -> None:
    """A draw on the seat's own turn: only the last card of the run can have fitted."""
    note_cards_taken(tracker, seat, count - 1)
    note_lacking(tracker, seat, fits, LIKELY if free else CERTAIN)
    note_cards_taken(tracker, seat, 1)
    for suit in range(4):
        if fits >> 13 * suit & SUIT_MASK == SUIT_MASK:
            tracker.named[seat * 4 + suit] = tracker.switched[seat * 4 + suit] = 0.0


def note_naming(tracker: Tracker, seat: int, suit: int) -> None:
    for other in range(4):
        tracker.named[seat * 4 + other] = 1.0 if other == suit else 0.0


def note_play(
    tracker: Tracker, seat: int, face: int, suit_led: int, passed_over: int, wild: int
) -> None:
    """`passed_over` has the faces that the seat could have chosen instead: 0 after a draw."""
    held, suit, rank = tracker.counts[seat], face // 13, face % 13 + 1
    for reading in range(READINGS):
        # Taking the oldest slot that allows the face means that no exclusion is false.
        excluded, slot = tracker.excluded[seat * READINGS + reading], 0
        while slot < held and excluded[slot] >> face & 1:
            slot += 1
        if slot == held:
            slot = 0
            tracker.surprises[seat] += reading == TEXTBOOK
        for later in range(slot + 1, held):
            excluded[later - 1] = excluded[later]
    tracker.counts[seat] = held - 1

    plain = passed_over & ~rank_mask(wild)
    if rank == wild:
        note_lacking(tracker, seat, plain, TEXTBOOK)
        return
    tracker.named[seat * 4 + suit] *= 0.6
    tracker.switched[seat * 4 + suit] *= 0.6
    if suit != suit_led and passed_over:
        tracker.switched[seat * 4 + suit] = 1.0
        tracker.switched[seat * 4 + suit_led] = -1.0
    elif rank < 10:
        higher = SUIT_MASK >> rank << rank << 13 * suit
        note_lacking(tracker, seat, plain & higher, TEXTBOOK)


def track(view: View) -> Tracker:
    """Replay the hand's log."""
    rules, seats = view.rules, view.seats
    counts, wilds = counts_and_wilds_at_the_deal(view)
    tracker = Tracker(
        counts,
        [[0] * MOST_CARDS for _ in range(seats * READINGS)],
        [0.0] * (seats * 4),
        [0.0] * (seats * 4),
        [0] * seats,
    )
    pile, suit, rank = [view.starter.index], int(view.starter.suit), view.starter.rank
    owed = drew = False
    for event in view.log:
        if isinstance(event, Played):
            seat, card = event.seat, event.card
            passed_over = 0 if drew or owed else fit_mask(suit, rank, wilds[seat])
            note_play(tracker, seat, card.index, suit, passed_over, wilds[seat])
            pile.append(card.index)
            suit, rank = int(card.suit), card.rank
            if event.suit is not None:
                suit, rank = int(event.suit), 0
                note_naming(tracker, seat, suit)
            if not tracker.counts[seat]:
                wilds[seat] -= 1
            owed, drew = card.rank == rules.draw_two, False
        elif isinstance(event, Drew):
            seat = event.seat
            if event.cause == "turn":
                fits, drew = fit_mask(suit, rank, wilds[seat]), True
                note_draw(tracker, seat, event.count, fits, rules.free_draw)
                continue
            # A reshuffle splits the cards owed, and the first of them may well be twos.
            if event.cause == "owed" and rules.stacking and not drew:
                drew = True
                note_lacking(tracker, seat, rank_mask(rules.draw_two or 0), TEXTBOOK)
            note_cards_taken(tracker, seat, event.count)
        elif isinstance(event, Passed):
            if not owed and not (drew and rules.draw == "one"):
                may_have_kept = drew and (rules.draw == "one_may_play" or rules.free_draw)
                fits = fit_mask(suit, rank, wilds[event.seat])
                note_lacking(tracker, event.seat, fits, LIKELY if may_have_kept else CERTAIN)
            owed = drew = False
        elif isinstance(event, Named):
            suit, rank = int(event.suit), 0
            note_naming(tracker, event.seat, suit)
        elif isinstance(event, Reshuffled):
            packs = rules.pack_count(seats)
            recycled = sum(1 << face for face in set(pile) if pile.count(face) == packs)
            for seat in range(seats):
                note_lacking(tracker, seat, recycled, CERTAIN)
            del pile[:-1]
    return tracker


def unseen_copies(view: View) -> list[int]:
    """For each face, how many are in the stock or in other hands."""
    unseen = [view.rules.pack_count(view.seats)] * len(PACK)
    for card in view.hand + view.pile:
        unseen[card.index] -= 1
    return unseen
