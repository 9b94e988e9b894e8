from dataclasses import replace
from typing import get_args

import pytest
from discord import PartialEmoji, ui

from cogs.coach.screens import hint_line, review_screen
from cogs.coach.words import LESSONS, reason_sentence
from cogs.common.ui.faces import EMOJI_NAMES, TEXT_FACES, CardFaces
from cogs.common.ui.parts import TEXT_LIMIT
from engine.cards import PACK, Suit
from engine.coach.hint import Hint, hint
from engine.coach.reasons import MoveReason, Why, reason_for
from engine.coach.review import Difference, Review
from engine.moves import DRAW, parse_move
from engine.table.config import TableConfig
from engine.table.table import Person, Seat, Table
from tests.engine.support import position

ANN_AND_BOB = (Person(1, "Ann"), Person(2, "Bob"))
FOUR = (*ANN_AND_BOB, Person(3, "Cy"), Person(4, "Di"))


def table_of(view, people=ANN_AND_BOB):
    return Table(1, 1, TableConfig("standard", view.rules), tuple(map(Seat, people)))


def plain(text):
    return text.replace("`", "").replace("**", "").replace("\N{VARIATION SELECTOR-15}", "")


def difference(view, better, made, values=(62, 38)):
    better, made = parse_move(better), parse_move(made)
    return Difference(view, made, better, reason_for(view, better, made), values, 1)


def review_text(*mistakes, **fields):
    view = mistakes[0].view
    review = Review(9, 9, 4, 30, view.rules.has_target, "costly", mistakes)
    table = table_of(view, FOUR[: view.seats])
    screen = review_screen(table, replace(review, **fields), TEXT_FACES)
    parts = [part.content for part in screen.walk_children() if isinstance(part, ui.TextDisplay)]
    return plain("\n".join(parts))


@pytest.mark.parametrize("why", get_args(Why))
def test_every_reason_has_a_short_whole_sentence_and_a_lesson(why):
    reason = MoveReason(why, (3, 2), 1, (Suit.HEARTS, Suit.CLUBS), PACK[0])
    for sentence in (reason_sentence(reason, DRAW, ["Ann", "Bob"], TEXT_FACES), LESSONS[why]()):
        assert sentence[0].isupper() and sentence.endswith((".", "!")) and len(sentence) < 120


def test_a_hint_gives_the_move_its_reason_and_the_move_that_it_beats():
    view = position("7H", ["8C 4S 9S 2D", "3D"]).view(0)
    best, other = parse_move("8C-S"), parse_move("8C-D")
    line = hint_line(table_of(view), Hint(best, other, reason_for(view, best, other)), TEXT_FACES)
    assert plain(line) == (
        "💡 The expert would play 8♣ and pick spades. That makes the suit spades, and you have "
        "2 cards to follow with. The other way it's diamonds, and you have 1.\n"
        "-# The next best move is to play 8♣ and pick diamonds."
    )


def test_a_hint_says_plainly_that_two_moves_are_about_equal_and_reminds_of_the_call():
    view = position("7H", ["9H KH", "10C"], preset="mau_mau").view(0)
    advice = Hint(parse_move("9H!"), parse_move("KH!"), is_close=True)
    assert plain(hint_line(table_of(view), advice, TEXT_FACES)) == (
        "💡 The expert would call “Last card!” and play 9♥. Playing K♥ is about as good."
    )


@pytest.mark.parametrize(
    ("preset", "one", "total"),
    [
        ("standard", "In hand 1, this cost you about 24 points", "cost you about 30 points"),
        ("casual", "chance of winning from about 62% to 38%", "fewer games in 100 than the expert"),
    ],
)
def test_a_cost_says_what_it_is_a_cost_of(preset, one, total):
    view = position("7H", ["8C 4H 9S", "3D"], preset=preset).view(0)
    text = review_text(difference(view, "4H", "8C-D"))
    assert one in text and total in text


def test_the_whole_cost_is_never_less_than_its_parts_or_more_than_a_chance_can_be():
    view = position("7H", ["8C 4H 9S", "3D"], preset="casual").view(0)
    assert "about 24 fewer" in review_text(difference(view, "4H", "8C-D"), cost=3)
    assert "130" not in review_text(difference(view, "4H", "8C-D"), cost=130)


def test_a_hint_says_why_to_keep_the_wild_when_two_plain_cards_are_level():
    view = position("7H", ["4H 5H 8C", "3D 4S 5S 6S"], preset="casual").view(0)
    line = plain(hint_line(table_of(view), hint(view), TEXT_FACES))
    assert "is about as good. Either way, you save your wild 8♣ for when nothing else fits." in line


def test_a_review_tells_a_partner_from_the_opponents():
    hands = ["QH 5H 9C", "3C 4C 6C JC", "9H", "3D 4D"]
    view = position("7H", hands, preset="party", teams=True).view(0)
    text = review_text(difference(view, "QH", "5H"))
    assert "Bob had 4 cards. Di had 2 cards. Your partner Cy had 1 card." in text
    assert "That gives the turn to your partner Cy, who has 1 card left." in text


def test_a_review_speaks_of_the_call_only_if_it_was_missed():
    view = position("7H", ["9H JH", "10C"], preset="mau_mau").view(0)
    assert "Last card" not in review_text(difference(view, "9H!", "JH-S!"))
    only_the_call = replace(difference(view, "9H!", "9H"), reason=MoveReason("finishes"))
    assert "would call" in review_text(only_the_call)
    text = review_text(difference(view, "9H!", "9H"), missed_calls=2)
    assert "You forgot “Last card!” 2 times." in text and "so you drew 2 cards" in text


@pytest.mark.parametrize("has_emojis", [False, True])
def test_a_review_fits_a_message_at_ten_seats_with_the_longest_names_and_hand(has_emojis):
    view = position("7H", ["8C"] + ["3D"] * 9, packs=2).view(0)
    view = view._replace(hand=PACK * 2, counts=(104, *range(19, 10, -1)))
    people = [Person(number, "*" * 32, "_" * 31 + str(number)) for number in range(10)]
    emojis = {key: PartialEmoji(name=name, id=10**18) for key, name in EMOJI_NAMES.items()}
    eights = parse_move("8S+8S+8H+8H+8D+8D+8C+8C-D")
    reason = MoveReason("void", seat=1, suits=(Suit.DIAMONDS, Suit.HEARTS), wilds_aside=True)
    mistakes = (Difference(view, eights, eights, reason, (500, 0), 1),) * 3
    review = Review(900, 100, 4, 3000, True, "fair", mistakes, 12, ("few_fit", 30))
    screen = review_screen(
        table_of(view, people), review, CardFaces(emojis if has_emojis else None)
    )
    assert screen.content_length() <= TEXT_LIMIT
