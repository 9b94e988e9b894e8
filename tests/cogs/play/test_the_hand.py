import pytest
from simcord.components import walk_components

from engine.house.simple_levels import normal
from engine.moves import DRAW, PASS
from tests.club import alt_text, buttons, held, moves, privately, text, told
from tests.engine.support import position
from tools.benchmarks import presses


def parts(message, kind):
    return [part for part in walk_components(message.components) if part["type"] == kind]


def emoji_id(club, name):
    return next(x.id for x in club.env.backend.application_emojis.values() if x.name == name)


def stored(club):
    return club.sql("SELECT move, mover FROM moves ORDER BY step")


async def test_the_hand_is_its_buttons_sorted_with_those_that_do_not_fit_disabled(
    club, two_at_a_table
):
    await two_at_a_table("7H", ["4C KH 7S 8D", "2H 3C"])
    hand = club.hand(club.ann)
    assert held(hand) == ["7S", "KH", "8D", "4C"] and "<:" not in text(hand)
    assert [bool(part.get("disabled")) for part in parts(hand, 2)[:4]] == [False] * 3 + [True]
    assert parts(hand, 2)[3]["emoji"]["name"] == "four_of_clubs"
    assert "seven of spades, king of hearts, eight of diamonds and four of clubs" in alt_text(hand)


async def test_the_thumbnail_is_the_card_to_follow_or_the_suit_that_was_named(club, two_at_a_table):
    await two_at_a_table("7H", ["8D 4C 5C", "2C 3C"])
    hand = club.hand(club.ann)
    assert str(emoji_id(club, "seven_of_hearts")) in parts(hand, 11)[0]["media"]["url"]
    await club.press(club.ann, hand, "play")
    await club.press(club.ann, hand, "suit", "8D-C")
    assert str(emoji_id(club, "clubs")) in parts(hand, 11)[0]["media"]["url"]
    assert not hand.attachments


async def test_the_buttons_and_the_number_of_lines_stay_while_others_play(club):
    await club.game(club.ann, club.bob, club.cat, club.dan)
    hands = ["2H 3H 4S 5S 6S 9C 10C", "4H 2C 3C", "5H 4C 5C", "6H 6C 7C"]
    await club.rig(position("7H", hands, turn=1))
    hand, shapes = club.hand(club.ann), set()
    for who in (club.bob, club.cat, club.dan, None):
        shapes.add((*held(hand), *(part["content"].count("\n") for part in parts(hand, 10))))
        if who:
            await club.move(who)
    assert len(shapes) == 1 and moves(hand)


async def test_leave_is_under_more_on_the_hand_and_asks_first(club, two_at_a_table):
    await two_at_a_table("7H", ["7S 4C", "2H 3C"])
    more = (await club.press(club.ann, club.hand(club.ann), "more")).response
    question = await club.press(club.ann, more, "exit")
    assert "counts as a loss" in privately(question) and club.endings() == [None]
    await club.press(club.ann, question.response, "quit")
    assert club.endings() == ["forfeit"]


async def test_the_table_says_in_words_only_what_no_picture_shows(club, two_at_a_table):
    table = await two_at_a_table("7H", ["7S 4C", "2H 3C"])
    assert "cards" not in text(table) and "Fingerprint" not in text(table)
    assert "ann has 2 cards" in alt_text(table)
    club.env.inject_error("PATCH", club.edits_of(table, "token"), status=400, code=400001)
    await club.move(club.ann)
    assert "🔔 ann · **last card!**" in text(table) and not table.attachments


async def test_places_in_a_one_hand_game_show_the_points_that_decided_them(club):
    table = await club.game(club.ann, club.bob, club.cat, rules="casual")
    await club.rig(position("7H", ["7S", "8C", "2C 3C 4C"], preset="casual"))
    await club.move(club.ann)
    assert told(table).index("cat · 9 pts: 2C 3C 4C") < told(table).index("bob · 50 pts")


@pytest.mark.parametrize("table", presses.TABLES.values(), ids=presses.TABLES)
def test_a_default_game_asks_for_a_bare_move_only_among_people_where_its_speed_would_tell(
    table, monkeypatch
):
    (preset, people, _), bare = table, set()

    def ask(view, chance):
        move = normal(view, chance)
        if not view.choices.has_several and move in (DRAW, PASS):
            bare.add((move, view.owed > 0))
        return move

    monkeypatch.setattr(presses, "normal", ask)
    assert presses.count(*table, 10, forced=True)["all"] > 50
    telling = (DRAW, True) if preset == "party" else (PASS, False)
    assert bare == ({telling} if people > 1 else set())


async def test_a_drawn_card_that_fits_is_offered_and_can_be_kept(club, two_at_a_table):
    table = await two_at_a_table("7H", ["4C 5C", "2H 3C"], stock="9H 2S")
    assert [one.verb for one in moves(club.hand(club.ann))] == ["play", "pass"]
    await club.press(club.ann, club.hand(club.ann), "pass")
    assert "ann drew 1 card and passed" in text(table)


@pytest.mark.parametrize(
    ("options", "made", "offered"),
    [
        ({"free_draw": True}, [], "draw"),
        ({"preset": "action", "owed": 2}, [], "draw"),
    ],
)
async def test_a_bare_move_stays_a_press_where_its_speed_would_tell(
    club, two_at_a_table, options, made, offered
):
    await two_at_a_table("2H", ["4C 5C", "9H 3C"], stock="9S 10S JS", **options)
    assert stored(club) == made and [x.verb for x in moves(club.hand(club.ann))] == [offered]


async def test_several_house_turns_in_a_row_take_one_pause(club):
    await club.restart(house_pause_seconds=10)
    await club.game(club.ann, houses=3)
    await club.rig(position("7H", ["2H 6H 9C", "3H 2C", "4H 3C", "5H 4C"]))
    await club.move(club.ann)
    await club.wait(11)
    assert [mover for _, mover in stored(club)] == ["person", "house", "house", "house"]


async def test_someone_who_has_only_tried_a_puzzle_is_still_new(club):
    await club.slash(club.ann, "puzzle")
    await club.slash(club.ann, "challenge")
    assert buttons(club.hand(club.ann), "learn")


@pytest.mark.slow
async def test_a_timeout_is_told_after_house_turns_and_when_it_ends_the_game(club):
    table = await club.game(club.ann, club.bob, houses=3, rules="casual")
    hands = ["2H 9C", "3H 8C", "4H 2C", "5H 3C", "8H 4C"]
    await club.rig(position("7H", hands, preset="casual"))
    await club.move(club.ann)
    await club.wait(91)
    assert "⏰ bob ran out of time" in text(table) and "🤖 Gizmo played" in text(table)
    await club.rig(position("7H", ["2H", *hands[1:]], preset="casual"))
    await club.wait(91)
    assert "⏰ ann ran out of time" in text(table) and club.endings() == ["played_out"]


async def test_the_cards_stay_at_the_top_when_a_hand_has_just_ended(club, two_at_a_table):
    await two_at_a_table("7H", ["7S", "2C 3C"])
    await club.move(club.ann)
    shown = str(club.hand(club.ann).components)
    assert "You win hand 1!" in shown and shown.index("custom_id") < shown.index("You win hand")


@pytest.mark.parametrize(
    ("cards", "widths"), [("8S 8H AD QD 3C 4C 5C", [4, 4]), ("8S 8S 8H 8H 9H 9H 3C 3C", [3, 2])]
)
async def test_only_twins_have_labels_and_get_shorter_rows(club, two_at_a_table, cards, widths):
    await two_at_a_table("7H", [cards, "2C 3D"], preset="action", packs=2)
    rows = [part for part in club.hand(club.ann).components[0]["components"] if part["type"] == 1]
    assert [len(row["components"]) for row in rows[:-1]] == widths


async def test_a_table_whose_picture_fails_goes_on_in_words(
    club, two_at_a_table, allowed, monkeypatch
):
    table = await two_at_a_table("7H", ["2H 3H", "9H 3D"])
    monkeypatch.setattr("cogs.play.table_message.table_png", None)
    await club.move(club.ann)
    allowed.errors = 1
    assert "Match hearts or a 2" in text(table)


async def test_the_offer_to_learn_is_for_a_first_game_only(club):
    await club.slash(club.ann, "challenge")
    await club.leave(club.ann)
    await club.slash(club.ann, "challenge")
    assert not buttons(club.hand(club.ann), "learn")


async def test_the_dailys_help_warns_of_what_an_eight_costs(club):
    hand = (await club.slash(club.ann, "daily")).response
    advice = privately(await club.press(club.ann, hand, "help"))
    assert "costs 50" in advice and "Save a wild" not in advice


async def test_a_rematch_of_a_challenge_asks_the_same_opponent_and_keeps_their_seat(club):
    table = (await club.slash(club.ann, "challenge", opponent=club.bob)).response
    await club.press(club.bob, table, "accept")
    await club.leave(club.ann)
    again = (await club.press(club.bob, table, "rematch")).response
    assert f"<@{club.ann.id}>, bob challenges you" in text(again)
    assert "someone else" in privately(await club.press(club.cat, again, "accept"))
    await club.wait(61)  # so that bob may have looked away
    [rematch] = buttons(table, "rematch")
    await club.click(club.ann, table, rematch)
    assert club.sql("SELECT phase FROM tables") == [("over",), ("playing",)]
    await club.press_anyway(club.ann, table, rematch)
    assert sum("has started" in ping.content for ping in club.pings(club.bob)) == 1


async def test_a_rematch_does_not_ping_an_opponent_who_has_sat_down_again(club):
    table = (await club.slash(club.ann, "challenge", opponent=club.bob)).response
    await club.press(club.bob, table, "accept")
    await club.leave(club.ann)
    await club.lobby(club.ann)
    assert "They're already at a table" in privately(await club.press(club.bob, table, "rematch"))


async def test_a_declined_challenge_says_who_declined(club):
    ping = (await club.slash(club.ann, "challenge", opponent=club.bob)).response
    await club.press(club.bob, ping, "decline")
    assert "bob declined ann's challenge" in text(ping)
