import re

import pytest

from cogs.common.ui.faces import EMOJI_NAMES, TEXT_FACES, card_label
from cogs.puzzles.screens import puzzle_screen
from engine.moves import parse_move
from engine.puzzles.progress import LOWEST_RATING, PuzzleProgress, depth_for
from engine.puzzles.puzzle import DEPTHS, Puzzle, attempt_after, is_sound
from engine.table.table import Person
from tests.club import EMOJIS, buttons, labels, privately, text
from tests.engine.puzzle_proofs import played, winning_moves
from tests.engine.support import cards
from tests.leaks import cards_named

KNOWN = Puzzle(4, *cards("7S"), cards("3S 8S 9S 7C"), cards("JS 8H 3D"), cards("2H AD AS 5H 6D"))
RIGHT, WRONG, EIGHT = "7C", "9S", "8S"


@pytest.fixture
def known(club, monkeypatch):
    """Every puzzle is `KNOWN`."""
    monkeypatch.setattr(
        club.env.bot.extensions["cogs.puzzles.cog"], "find", lambda depth, seed: KNOWN
    )


def spelled(message):
    return re.sub(r"<:(\w+):\d+>", r"\1", text(message))


def record(club):
    return club.sql("SELECT rating, tried, solved FROM puzzlers")


async def stored(club, who):
    return await club.env.bot.store.puzzles.of(who.id)


async def opened(club, who=None):
    return (await club.slash(who or club.ann, "puzzle")).response


async def play(club, who, message, move):
    card, _, suit = str(move).partition("-")
    await club.press(who, message, "puzzle", card)
    if suit:
        await club.press(who, message, "puzzle", str(move))


async def solve(club, who, message):
    while "solved!" not in text(message):
        now = await stored(club, who)
        await play(club, who, message, winning_moves(played(now.puzzle, now.moves))[-1])


async def test_a_new_puzzle_is_private_and_shows_every_card_with_the_draw_pile_in_order(club):
    result = await club.slash(club.ann, "puzzle")
    puzzle = (await stored(club, club.ann)).puzzle
    assert is_sound(puzzle) and "Win in 3 turns" in privately(result)
    every = {puzzle.top, *puzzle.hand, *puzzle.theirs, *puzzle.draw_pile}
    assert cards_named(result.response._message) == every
    assert " ".join(EMOJI_NAMES[card] for card in puzzle.draw_pile) in spelled(result.response)


@pytest.mark.slow
async def test_solving_raises_the_rating_which_picks_a_deeper_puzzle(club):
    message = await opened(club)
    await solve(club, club.ann, message)
    assert record(club) == [(1060, 1, 1)] and "(+60)" in text(message)
    await club.press(club.ann, message, "puzzle", "next")
    await solve(club, club.ann, message)
    await club.press(club.ann, message, "puzzle", "next")
    assert "Puzzle 3" in text(message) and "Win in 4 turns" in text(message)


async def test_a_wrong_move_is_answered_with_the_line_that_beats_it(club, known):
    message = await opened(club)
    await play(club, club.ann, message, WRONG)
    shown = spelled(message)
    assert (
        "You play nine_of_spades. The bot plays jack_of_spades.\n"
        "You play three_of_spades. The bot plays three_of_diamonds.\n"
        "You play eight_of_spades and pick spades. The bot plays eight_of_hearts.\n"
        "**The bot runs out of cards first.**"
    ) in shown
    assert "||Play seven_of_clubs.||" in shown
    assert record(club) == [(971, 1, 0)] and "(-29)" in shown


async def test_only_the_first_try_counts(club, known):
    message = await opened(club)
    for _ in range(2):
        await play(club, club.ann, message, WRONG)
        await club.press(club.ann, message, "puzzle", "again")
    await solve(club, club.ann, message)
    assert record(club) == [(971, 1, 0)] and "Only your first try counts" in text(message)


async def test_the_command_gives_the_same_puzzle_even_after_a_restart_until_it_counts(club):
    message = await opened(club)
    puzzle = (await stored(club, club.ann)).puzzle
    await play(club, club.ann, message, *winning_moves(played(puzzle, ())))
    await club.restart()
    assert text(await opened(club)) == text(message) and "Keep going" in text(message)
    await solve(club, club.ann, message)
    assert "Puzzle 2" in text(await opened(club))


async def test_of_two_presses_at_once_the_first_stands(club, known):
    await opened(club)
    store, before = club.env.bot.store.puzzles, await stored(club, club.ann)
    wrong = before.moved(attempt_after(KNOWN, (parse_move(WRONG),)))
    right = before.moved(attempt_after(KNOWN, (parse_move(RIGHT),)))
    assert [await store.advance(wrong), await store.advance(right)] == [wrong, wrong]
    assert await store.begin(Person(club.ann.id, "ann", "ann"), KNOWN) == wrong


async def test_a_double_click_counts_once_and_an_old_button_shows_the_puzzle_in_play(club, known):
    message = await opened(club)
    [wrong] = [one for one in buttons(message, "puzzle") if one.argument == WRONG]
    club.send_press(club.ann, message, wrong)
    await club.press_anyway(club.ann, message, wrong)
    await club.press(club.ann, message, "puzzle", "next")
    await club.press_anyway(club.ann, message, wrong)
    assert record(club) == [(971, 1, 0)] and "Puzzle 2" in text(message)


@pytest.mark.slow
@pytest.mark.parametrize("argument", ["next", "again", "draw", "pass", "JK", "nonsense", ""])
async def test_a_press_that_is_not_on_offer_is_no_way_out_of_a_puzzle(club, known, argument):
    message = await opened(club)
    before = await stored(club, club.ann)
    press = buttons(message, "puzzle")[0]._replace(argument=argument)
    await club.press_anyway(club.ann, message, press)
    assert await stored(club, club.ann) == before and "only one move" in text(message)


async def test_a_failed_try_cannot_be_played_on(club, known):
    message = await opened(club)
    await play(club, club.ann, message, WRONG)
    before = await stored(club, club.ann)
    press = buttons(message, "puzzle")[0]._replace(argument=RIGHT)
    await club.press_anyway(club.ann, message, press)
    assert await stored(club, club.ann) == before


async def test_an_eight_can_be_taken_back_until_its_suit_is_named(club, known):
    message = await opened(club)
    hand = labels(message)
    await club.press(club.ann, message, "puzzle", EIGHT)
    assert labels(message) == ["Spades", "Hearts", "Diamonds", "Clubs", "Back"]
    await club.press(club.ann, message, "puzzle", "back")
    assert labels(message) == hand and record(club) == [(1000, 0, 0)]


async def test_a_direct_message_has_the_same_puzzle_and_rating_as_a_server(club, known):
    await play(club, club.ann, await opened(club), WRONG)
    message = (await club.ann.user.slash("eights puzzle")).response
    assert "971" in text(message) and not message.ephemeral
    await solve(club, club.ann.user, message)
    assert [row[1:] for row in record(club)] == [(2, 1)]
    assert "1000" in text(await opened(club, club.bob))


async def test_someone_forgotten_starts_afresh_and_their_old_buttons_do_nothing(club, known):
    message = await opened(club)
    [wrong] = [one for one in buttons(message, "puzzle") if one.argument == WRONG]
    await club.press(club.ann, (await club.slash(club.ann, "forget-me")).response, "forget")
    assert not club.sql("SELECT * FROM players WHERE user_id OR name IS NOT NULL")
    await club.click(club.ann, message, wrong)
    assert "This puzzle is gone" in text(message)
    await club.press_anyway(club.ann, await opened(club), wrong)
    assert record(club) == [(1000, 0, 0)]


def test_the_rating_reaches_every_depth_and_has_a_floor():
    assert [depth_for(rating) for rating in (0, *range(1150, 2000, 200), 9000)] == [*DEPTHS, 8]
    failed = attempt_after(KNOWN, (parse_move(WRONG),))
    assert PuzzleProgress(1, KNOWN, rating=LOWEST_RATING + 1).moved(failed).rating == LOWEST_RATING


def test_without_emojis_every_card_is_still_named():
    screen = puzzle_screen(PuzzleProgress(1, KNOWN), attempt_after(KNOWN, ()), TEXT_FACES, None)
    words = [
        getattr(one, "content", None) or getattr(one, "label", "") for one in screen.walk_children()
    ]
    for card in (KNOWN.top, *KNOWN.hand, *KNOWN.theirs, *KNOWN.draw_pile):
        assert card_label(card) in " ".join(words)


@pytest.mark.parametrize("by_a_press", [False, True])
async def test_a_deleted_emoji_does_not_break_a_puzzle(club, known, by_a_press):
    message, emojis = await opened(club), club.env.backend.application_emojis
    emojis.popitem()
    club.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    if by_a_press:
        await play(club, club.ann, message, RIGHT)
    else:
        message = await opened(club)
    assert buttons(message, "puzzle") and "<:" not in text(message)
    assert len(emojis) == EMOJIS and "<:" in text(await opened(club))
