import pytest

from cogs.tutorial.lessons import Lessons
from engine.rules import PRESETS
from engine.table.config import TableConfig, one_hand
from tests.club import buttons, cards_in, labels, moves, text
from tests.cogs.screens import seated
from tests.engine.support import after, position


def tips(hand):
    return "\n".join(line for line in text(hand).splitlines() if "🎓" in line)


async def begin(club):
    rules = (await club.slash(club.ann, "help")).response
    return (await club.press(club.ann, rules, "learn")).response


async def set_cards(club, *args, preset="party", **options):
    """As a second hand, so that what the random deal taught is no longer on show."""
    game = position(*args, preset=preset, scoring="none", **options)
    await club.rig(game._replace(deal=game.deal._replace(number=2)))


async def test_the_lesson_is_a_game_of_party(club):
    await begin(club)
    [live] = club.env.bot.tables.open_tables()
    assert (live.table.config.preset, live.table.rules) == ("party", PRESETS["party"].rules)


@pytest.mark.slow
async def test_a_newcomer_is_offered_a_short_game_that_teaches_each_thing_once(club):
    await club.slash(club.ann, "challenge")
    hand = (await club.press(club.ann, club.hand(club.ann), "learn")).response
    assert "bright card" in text(hand) and "Hint" in labels(hand) and not club.public()
    lesson = position(
        "7H", ["8D 2H 3H 4H 5C 9S", "3S 6D 9D 10D"], preset="party", stock="JC 6C KS AD 9C 10C KD"
    )
    await club.rig(lesson._replace(deal=lesson.deal._replace(number=2)))
    assert "Eights are wild" in text(hand) or "Twos are +2" in text(hand)
    screens = []
    while moves(hand):
        await club.move(club.ann)
        if not buttons(hand, "suit"):
            screens.append(text(hand))
    taught = [line for screen in screens for line in screen.splitlines() if "🎓" in line]
    assert len(taught) == len(set(taught)) > 0 and "Play for real" in labels(hand)
    assert not club.sql("SELECT * FROM result_seats WHERE verdict != 'void'")


@pytest.mark.slow
async def test_learning_first_drops_the_untouched_game_so_that_a_real_one_can_follow(club):
    first = (await club.slash(club.ann, "challenge")).followups[0]
    await club.press(club.ann, first, "learn")
    assert len(club.messages()) == 1
    await club.play(club.ann)
    await club.press(club.ann, club.hand(club.ann), "solo")
    assert club.endings() == ["closed", "played_out", None]
    await club.press(club.ann, (await club.slash(club.ann, "help")).response, "learn")
    assert club.endings()[2] is None  # only a first game is spared


async def finish_the_lesson(club):
    hand = await begin(club)
    taught = club.env.bot.tables.open_tables()[-1].table.config
    await set_cards(club, "7H", ["7S", "KC"])
    await club.move(club.ann)
    return hand, taught


@pytest.mark.parametrize("servers_game", [None, "switch"])
async def test_play_for_real_deals_the_rules_that_were_taught(club, servers_game):
    if servers_game:
        panel = (await club.slash(club.mod, "settings")).response
        await club.choose(club.mod, panel, "preset", servers_game)
    hand, taught = await finish_the_lesson(club)
    await club.ann.click(hand, label="Play for real")
    [live] = club.env.bot.tables.open_tables()
    assert live.table.config == taught and live.table.kind.board == "house"
    assert cards_in(club.hand(club.ann)) >= 7 and not tips(club.hand(club.ann))


async def test_play_for_real_deals_those_rules_after_resigning_another_game_too(club):
    await club.slash(club.ann, "challenge")
    await club.play(club.ann, until=lambda: "person" in club.movers())
    hand, taught = await finish_the_lesson(club)
    question = (await club.ann.click(hand, label="Play for real")).response
    await club.press(club.ann, question, "resign")
    [live] = club.env.bot.tables.open_tables()
    assert live.table.config == taught and club.endings() == ["resigned", "played_out", None]


@pytest.mark.parametrize(("card", "power"), [("AH", "Aces reverse"), ("QH", "Queens skip")])
@pytest.mark.parametrize("holder", ["bot", "learner"])
async def test_going_again_is_told_of_whoever_plays_the_card(club, card, power, holder):
    hand = await begin(club)
    if holder == "bot":
        await set_cards(club, "7H", ["3H 4H 9C", f"{card} 5S 6S"], stock="KC KD", turn=1)
        assert len(club.movers()) == 2  # it went again
    else:
        await set_cards(club, "7H", [f"{card} 3H 4H", "5S 6S"])
    assert power in tips(hand) and "whoever plays one goes again" in tips(hand)
    assert "you" not in tips(hand).lower()


async def test_a_two_is_explained_along_with_stacking_and_the_lost_turn(club):
    hand = await begin(club)
    await set_cards(club, "7H", ["3H 4H", "2H 5S 6S"], stock="KC KD JC", turn=1)
    assert cards_in(hand) == 4
    assert "The next player stacks another, or draws and misses a turn" in tips(hand)
    assert "Stack it" not in tips(hand)  # the learner had nothing to stack


async def test_a_learner_who_can_stack_is_told_so_and_what_it_does(club):
    hand = await begin(club)
    await set_cards(club, "7H", ["2C 3C 9C", "2H 5S 6S"], stock="KC KD JC JD", turn=1)
    assert "Stack it!" in tips(hand) and "+4" in tips(hand)
    await club.press(club.ann, hand, "play", "2C")
    [live] = club.env.bot.tables.open_tables()
    assert live.view().game.counts == (2, 2 + 4) and "Stack it!" not in tips(hand)


def test_a_chance_to_stack_is_explained_even_when_two_other_lines_are_on_show():
    lessons = Lessons()
    game = position("7H", ["2C 3C 9C", "QH 2H 5S 6S"], preset="party", turn=1)
    for made in ("", "QH", "QH 2H"):
        shown = lessons.for_now(seated(after(game, made)).view(1))
    assert "Queens skip" in shown[1] and "Stack it!" in shown[2]


def test_every_line_is_short_enough_for_a_phone():
    lessons, taught = Lessons(), set()
    games = [
        position("7H", [f"{card} 3C 9C", "5S 6S"], preset="party")
        for card in ("3H", "8D", "QH", "AH", "2H")
    ]
    games.append(after(position("7H", ["2C 3C", "2H 5S"], preset="party", turn=1), "2H"))
    games.append(after(position("7H", ["3C 4C", "9H 5S"], preset="party", stock="KS KD"), "draw"))
    for number, game in enumerate(games, start=1):
        dealt = game._replace(deal=game.deal._replace(number=number))
        taught.update(lessons.for_now(seated(dealt).view(1)))
    assert len(taught) == len(games) and max(map(len, taught)) <= 80


async def test_a_draw_ends_the_turn_even_if_the_card_fits_and_the_lesson_says_so(club):
    hand = await begin(club)
    await set_cards(club, "7H", ["3C 4C", "9H 5S 6S"], stock="KH KD")
    assert "that ends your turn" in tips(hand)
    assert [move for (move,) in club.sql("SELECT move FROM moves ORDER BY step")] == ["draw", "9H"]


async def test_a_lesson_stored_under_action_rules_says_that_a_drawn_card_may_be_played(
    club, monkeypatch
):
    with monkeypatch.context() as earlier:
        action = one_hand(TableConfig("action", PRESETS["action"].rules))
        earlier.setattr("cogs.tutorial.tutorial.CONFIG", action)
        await begin(club)
    await club.restart()
    hand = await begin(club)
    assert club.sql("SELECT preset FROM tables") == [("action",)]
    await set_cards(club, "7H", ["3C 4C", "9H 5S 6S"], preset="action", stock="KH KD")
    assert "you can play it" in tips(hand) and "ends your turn" not in tips(hand)
    assert [press.argument for press in buttons(hand, "play")] == ["KH"]
