import json

import pytest
from typer.testing import CliRunner

from cli.main import app
from engine.moves import parse_move
from engine.table.timing import DAY
from engine.verify import verify_record
from tests.club import buttons, privately

RECORD = "c8:record:1:0"


async def under_way(club, ending):
    if ending == "resigned":
        table = (await club.slash(club.ann, "challenge", level="easy")).response
    else:
        table = await club.game(club.ann, club.bob)
    await club.play(club.ann, club.bob, until=lambda: club.steps() >= 3)
    return table


async def end(club, ending):
    if ending == "moderator":
        await club.end_as_moderator()
    elif ending == "deserted":
        await club.wait(2 * DAY)
    else:
        await club.leave(club.ann)
    assert club.endings() == [ending]


async def download(club, who, message):
    [file] = (await club.press_anyway(who, message, RECORD)).response.attachments
    return await file.read()


def without_waiting(club):
    """The game by the rules alone, which end a turn at once when its drawn card does not fit."""
    game = club.leaks.game_at(1, 0)
    for step, seat, move in club.sql("SELECT step, seat, move FROM moves ORDER BY step"):
        if not club.leaks.game_at(1, step).is_waiting:
            game = game.apply(seat, parse_move(move.removesuffix("?")))
    return game


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["resigned", "forfeit", "deserted", "moderator"])
async def test_a_game_that_ended_early_verifies_against_its_fingerprint(club, tmp_path, ending):
    table = await under_way(club, ending)
    fingerprint = await club.fingerprint(table)
    await end(club, ending)

    path = tmp_path / "game.jsonl"
    path.write_bytes(await download(club, club.ann, table))
    result = CliRunner().invoke(app, ["verify", str(path), "--fingerprint", fingerprint])

    game = without_waiting(club)
    assert result.exit_code == 0 and f"after {game.step} moves in all" in result.stdout
    assert verify_record(json.loads(path.read_bytes())) == game


async def test_a_stopped_games_record_is_the_same_after_a_restart(club):
    await under_way(club, "forfeit")
    await end(club, "forfeit")
    before = await download(club, club.bob, club.table())
    await club.restart()
    assert await download(club, club.bob, club.table()) == before


async def test_one_who_leaves_a_game_that_goes_on_gets_no_record(club):
    await club.game(club.ann, club.bob, club.cat)
    await club.leave(club.ann)
    assert club.sql("SELECT COUNT(*) FROM tables WHERE ending IS NULL") == [(1,)]
    answer = await club.press_anyway(club.ann, club.table(), RECORD)
    assert "when the game is over" in privately(answer) and not answer.response.attachments


async def test_an_unfinished_daily_has_a_record_only_once_its_day_is_over(club):
    hand = (await club.slash(club.ann, "daily")).response
    early = await club.press_anyway(club.ann, hand, RECORD)
    assert "<t:" in privately(early) and not early.response.attachments

    await club.wait(DAY)
    record = json.loads(await download(club, club.ann, hand))
    assert verify_record(record).step == club.steps()
    assert record["events"][-1]["event"] == "stopped"


@pytest.mark.slow
async def test_a_game_that_stops_while_a_draw_waits_for_its_pass_verifies(club):
    table = await club.game(club.ann, club.bob, target=1000)

    def waits():
        hand = club.hand(club.on_turn(club.ann, club.bob))
        return buttons(hand, "pass") and not buttons(hand, "play")

    for _ in range(2):  # so that one such pass is behind it too
        await club.move(club.on_turn(club.ann, club.bob))
        await club.play(club.ann, club.bob, until=waits)
    await club.restart()
    await club.end_as_moderator()
    assert verify_record(json.loads(await download(club, club.ann, table))).outcome is None
