import json
import sqlite3
import threading
from contextlib import closing

import pytest
from typer.testing import CliRunner

from cli.main import app
from engine.coach.hint import experts_move
from engine.house import LEVELS
from storage.migrate import migrations
from tests.club import buttons, labels, moves, privately, text
from tests.engine.support import position
from tests.leaks import cards_named

A_CHOICE = ("7H", ["7S KH 2H 4C", "2C 3D 9D"])


async def challenge(club, **options):
    table = (await club.slash(club.ann, "challenge", **options)).response
    return table, club.hand(club.ann)


async def house_board(club):
    return text((await club.slash(club.ann, "leaderboard", board="house")).response)


@pytest.mark.slow
async def test_practice_is_chosen_before_the_deal_and_its_hints_are_free(club):
    table, hand = await challenge(club, rules="casual", practice=True)
    await club.rig(position(*A_CHOICE, preset="casual"))
    await club.press(club.ann, hand, "hint")

    assert "The expert would **play" in text(hand) and moves(hand)
    await club.play(club.ann)
    assert "Practice (unranked)" in text(await club.details(club.ann, table))
    assert not club.sql("SELECT * FROM results")
    await club.press(club.ann, hand, "rematch")
    assert club.sql("SELECT DISTINCT kind FROM tables") == [("practice",)]


@pytest.mark.slow
async def test_a_hint_stays_on_show_while_the_suit_is_chosen(club):
    _, hand = await challenge(club, practice=True)
    await club.rig(position("7H", ["8D 2H 3S", "9C 4C"], preset="duel"))
    await club.press(club.ann, hand, "hint")
    await club.press(club.ann, hand, "play", "8D")
    assert "The expert would" in text(hand) and buttons(hand, "suit")


async def test_resigning_to_practise_deals_a_practice_game(club):
    await challenge(club)
    question = (await club.slash(club.ann, "challenge", practice=True)).response
    await club.press(club.ann, question, "resign")
    assert club.sql("SELECT kind FROM tables") == [("house",), ("practice",)]


@pytest.mark.slow
@pytest.mark.parametrize("argument", ["", ":loss", ":yes"])
async def test_an_old_hint_button_in_a_game_that_counts_is_refused_and_costs_nothing(
    club, argument
):
    _, hand = await challenge(club)
    await club.rig(position(*A_CHOICE, preset="duel"))
    assert not buttons(hand, "hint")
    answer = await club.press_anyway(club.ann, hand, f"c8:hint:1:{club.steps()}{argument}")
    assert "for practice" in privately(answer) and not club.sql("SELECT * FROM results")


@pytest.mark.slow
async def test_a_stored_game_that_was_conceded_for_hints_plays_on_as_one_loss(club):
    await challenge(club, target=30)
    await club.leave(club.ann)
    await club.stop()
    club.sql("UPDATE tables SET kind = 'conceded', phase = 'playing', ending = NULL")
    club.sql("UPDATE tables SET deadline = opened_at + 3600")
    club.sql("UPDATE results SET ending = 'practice'")
    with closing(sqlite3.connect(club.settings.database_path)) as database:
        database.executescript(migrations()[15])
    await club.restart()
    await club.slash(club.ann, "hand")
    await club.play(club.ann)
    assert club.endings() == ["played_out"]
    assert club.sql("SELECT ending FROM results") == [("resigned",)]
    assert "**0 wins** · 1 game" in await house_board(club)


@pytest.mark.slow
async def test_there_are_no_hints_among_people(club, two_at_a_table):
    await two_at_a_table(*A_CHOICE)
    hand = club.hand(club.ann)
    assert "Hint" not in labels(hand)
    assert "for practice" in privately(await club.press_anyway(club.ann, hand, "c8:hint:1:0:loss"))


@pytest.mark.slow
async def test_each_player_gets_a_private_review_of_their_own_choices(club):
    table = await club.game(club.ann, club.bob, rules="duel", target=40)
    assert "when the game is over" in privately(
        await club.press_anyway(club.ann, table, "c8:review:1:0")
    )
    await club.play(club.ann, club.bob)
    await club.restart()

    for seat, who in enumerate((club.ann, club.bob)):
        made = club.sql("SELECT step, move FROM moves WHERE seat = ? AND mover = 'person'", seat)
        views = [(club.leaks.game_at(1, step).view(seat), move) for step, move in made]
        real = [(view, move) for view, move in views if view.choices.has_several]
        matched = sum(str(experts_move(view)) == move for view, move in real)
        result = await club.press(who, table, "review")
        assert f"**{len(real)} real choices**" in privately(result)
        assert f"in **{matched}**" in privately(result)
        seen = {card for view, _ in real for card in (*view.hand, view.top)}
        assert cards_named(result.response._message) <= seen
    assert "only for this game's players" in privately(await club.press(club.cat, table, "review"))


@pytest.mark.slow
async def test_the_record_verifies_against_the_fingerprint_shown_at_the_deal(club, tmp_path):
    table, _ = await challenge(club, level="expert", target=20)
    fingerprint = await club.fingerprint(table)
    early = await club.press_anyway(club.ann, table, "c8:record:1:0")
    assert "when the game is over" in privately(early)
    await club.play(club.ann)

    result = await club.press(club.bob, await club.details(club.bob, table), "record")
    path = tmp_path / "game.jsonl"
    path.write_bytes(await result.response.attachments[0].read())

    assert fingerprint in privately(result)
    assert json.loads(path.read_text())["players"] == ["person", "expert"]
    assert (
        CliRunner().invoke(app, ["verify", str(path), "--fingerprint", fingerprint]).exit_code == 0
    )


async def test_a_resigned_game_can_be_reviewed_and_has_a_record(club):
    await challenge(club)
    await club.leave(club.ann)
    hand = club.hand(club.ann)
    assert labels(hand) == ["Rematch", "Review", "More"]
    details = await club.details(club.ann, hand)
    assert (await club.press(club.ann, details, "record")).response.attachments
    assert "never had a real choice" in privately(await club.press(club.ann, hand, "review"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("level", "turn", "offer"),
    [("easy", 0, "normal"), ("normal", 0, "expert"), ("expert", 0, None), ("normal", 1, None)],
)
async def test_a_win_against_the_house_offers_the_next_level(club, level, turn, offer):
    _, hand = await challenge(club, level=level, rules="casual")
    await club.rig(position("7H", ["7S", "7C"], preset="casual", turn=turn))
    await club.play(club.ann)
    assert [label for label in labels(hand) if "Try" in label] == [f"Try {offer}"] * bool(offer)
    if offer:
        await club.press(club.ann, hand, "rematch", offer)
        assert f"Bot difficulty: {offer}" in text(club.table())


@pytest.mark.slow
async def test_the_expert_never_thinks_on_the_event_loop(club, monkeypatch):
    expert, threads = LEVELS["expert"], []

    def watched(view, chance, *effort):
        threads.append(threading.current_thread())
        return expert(view, chance, *effort)

    monkeypatch.setitem(LEVELS, "expert", watched)
    monkeypatch.setattr("engine.house.expert.expert", watched)  # asked directly, to think less
    table, hand = await challenge(club, level="expert", target=10, practice=True)
    await club.press(club.ann, hand, "hint")
    after_hint = len(threads)
    await club.play(club.ann)
    after_game = len(threads)
    await club.press(club.ann, table, "review")
    assert 0 < after_hint < after_game < len(threads)
    assert threading.current_thread() not in threads
