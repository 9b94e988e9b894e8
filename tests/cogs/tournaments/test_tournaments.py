import re
from itertools import count

import pytest

from engine.table.config import TableConfig
from engine.table.table import Person
from engine.tournament.tournament import Entrant, Pairing, Tournament, standings
from storage.errors import StorageUnavailable
from storage.tables import TableStore
from storage.tournaments import TournamentStore
from tests.club import buttons, labels, moves, privately, text
from tests.engine.support import position
from tests.game_night import Night

BREAK, DAY = 31, 86400


def points(night):
    return {
        name: int(n) for name, n in re.findall(r"(p\d\d)[^·\n]*· (\d+) pt", text(night.message))
    }


def limit(club):
    """Seconds until the round's time is up."""
    [(deadline,)] = club.sql("SELECT deadline FROM tournaments")
    return deadline - club.env.now().timestamp()


@pytest.mark.slow
async def test_twelve_people_play_three_rounds_and_a_final_with_one_ping_a_round(club):
    night = Night(club, 12)
    await night.sign_up()
    assert re.search(r"3 rounds.*about 4.*about \*\*\d+ minutes", text(night.message))
    await night.press(night.people[0], "begin")
    for number in (1, 2, 3):
        assert f"round {number} of 3" in text(night.message)
        assert text(night.message).count("[Table ") == 3
        assert [len(table) for table in night.seatings(number)] == [4, 4, 4]
        await night.play_round()
        assert text(night.message).count("finalist") == 4 * (number == 3)
        await club.wait(BREAK)
    leaders = list(points(night))[:4]
    assert night.seatings(4) == [set(leaders)] and sum(points(night).values()) in range(210, 222)
    finalists = [who for who in night.people if who.name in leaders]
    await night.play_round(finalists)

    [winner] = [name for name, verdict in club.verdicts().items() if verdict == "win"]
    assert f"{winner} wins the tournament" in text(night.message) and "Again" in labels(
        night.message
    )
    assert f"{winner} wins the tournament" in text(club.table(club.threads()[-1]))
    assert [file.filename for file in night.message.attachments] == ["podium.png"]
    assert all(len(night.pings(who)) == 3 + (who in finalists) for who in night.people)
    assert len(club.threads()) == 4 and len(club.sql("SELECT * FROM ratings")) == 12
    champion = next(who for who in finalists if who.name == winner)
    assert "1 tournament" in text((await club.slash(champion, "stats")).response)
    await club.wait(601)
    assert all(club.env.backend.get_channel(x.id).thread_metadata.archived for x in club.threads())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hands", "scores"),
    [
        (["7S", "2C", "3C", "4C"], [12, 8, 4, 0]),
        (["7S", "2C", "3C"], [12, 6, 0]),
        (["7S", "2C", "2D", "4C", "5C"], [12, 8, 8, 3, 0]),
    ],
)
async def test_points_are_the_share_of_the_table_that_one_beat(club, hands, scores):
    night = Night(club, len(hands))
    await night.begin(rounds=1, threads=False)
    open_hands = await night.hands(night.people)
    await club.rig(position("7H", hands, preset="casual"))
    await night.play(open_hands)
    assert list(points(night).values()) == scores and night.stage == ("over", 1)


def test_ties_go_by_tables_won_then_by_opponents_then_by_order_of_entry():
    entrants = tuple(Entrant(Person(number + 1, str(number))) for number in range(6))
    blank = Tournament(1, 1, entrants[0].person, TableConfig(), 2, 2, False, 30, entrants=entrants)

    def order(*games):
        pairings = tuple(Pairing(1, 1, seats, points=won) for seats, won in games)
        return [rank.number for rank in standings(blank._replace(pairings=pairings))]

    assert order(((0, 2), (6, 6)), ((0, 3), (6, 6)), ((1, 4), (12, 0)))[:2] == [1, 0]
    assert order(((0, 2), (12, 0)), ((1, 3), (12, 0)), ((3, 4), (6, 6)))[:2] == [1, 0]
    assert order(((1, 2), (12, 0)), ((0, 3), (12, 0)))[:2] == [0, 1]


async def test_it_needs_three_and_the_organiser_to_begin(club):
    night = Night(club, 2)
    await night.sign_up()
    assert "needs 3" in privately(await night.press(night.people[0], "begin"))
    await night.press(club.ann, "enter")
    await night.press(club.ann, "enter")
    assert "3 entered" in text(night.message)
    assert "Only the organiser" in privately(await night.press(club.ann, "begin"))


@pytest.mark.slow
async def test_when_the_organiser_withdraws_the_first_entrant_can_begin(club):
    night = Night(club, 4)
    await night.sign_up()
    await night.press(night.people[0], "withdraw")
    await club.restart()
    await night.press(night.people[1], "begin")
    assert night.seatings(1) == [{"p01", "p02", "p03"}]


@pytest.mark.slow
@pytest.mark.parametrize(("people", "stage"), [(3, ("round", 1)), (2, ("over", 0))])
async def test_it_begins_by_itself_or_is_called_off_for_too_few(club, people, stage):
    night = Night(club, people)
    await night.sign_up(starts_in=10)
    await club.restart()
    await club.wait(595)
    assert night.stage == ("sign_up", 0)
    await club.wait(6)
    assert night.stage == stage


@pytest.mark.slow
async def test_a_no_show_scores_nothing_and_is_left_out_until_they_come_back(club):
    night = Night(club, 4)
    *present, absent = night.people
    await night.begin()
    hands = await night.play_round(present)
    await club.wait(91)
    await night.play(hands)
    assert night.stage == ("break", 1) and points(night)["p03"] == 0
    assert "p03 (away)" in text(night.message) and len(night.pings(absent)) == 1
    await club.wait(BREAK)
    assert night.seatings(2) == [{"p00", "p01", "p02"}]
    assert "next round" in privately(await night.press(absent, "mine"))
    await night.play_round(present)
    await club.wait(BREAK)
    assert "p03" in night.seatings(3)[0]


@pytest.mark.slow
async def test_a_latecomer_enters_the_next_round_but_not_after_the_last_has_begun(club):
    night = Night(club, 3)
    await night.begin(rounds=2)
    assert "next round" in privately(await night.press(club.ann, "enter"))
    await night.play_round()
    await club.wait(BREAK)
    assert "ann" in night.seatings(2)[0]
    assert "last round has started" in privately(await night.press(club.bob, "enter"))


@pytest.mark.slow
async def test_the_house_finishes_a_slow_table_at_the_rounds_limit(club):
    night = Night(club, 3)
    await night.begin(rules="standard", rounds=2, threads=False)
    await night.hands(night.people)
    for who in night.people:
        await club.press(who, (await club.press(who, club.table(), "more")).response, "pause")
    await club.wait(limit(club) - 1)
    assert club.steps() == 0
    await club.wait(2)
    assert club.endings() == ["played_out"] and night.stage == ("break", 1)
    assert sum(points(night).values()) == 18


async def test_a_deserted_table_holds_up_nobody_and_an_empty_field_ends_it(club):
    night = Night(club, 3)
    await night.begin()
    await club.wait(3 * 90 + BREAK + 1)
    assert club.endings() == ["played_out"] and "nobody takes the title" in text(night.message)


async def test_an_outage_does_not_count_against_a_round(club):
    night = Night(club, 3)
    await night.begin()
    before = limit(club)
    await club.restart(down_for=3600)
    assert limit(club) == pytest.approx(before, abs=2)
    await club.wait(60)
    assert club.steps() == 0


@pytest.mark.slow
async def test_at_two_seats_the_odd_one_out_plays_the_house(club):
    night = Night(club, 3)
    await night.begin(rules="duel", rounds=1)
    assert sorted(map(len, night.seatings(1))) == [1, 2]
    await night.play_round()
    assert night.stage == ("over", 1) and len(club.sql("SELECT * FROM results")) == 1
    tables = [table for place in night.places for table in club.tables(place)]
    endings = "".join([text(await club.details(club.mod, table)) for table in tables])
    assert "the tournament counts this one" in endings and "sat in" not in endings


async def test_a_table_size_that_the_rules_cannot_seat_is_refused(club):
    refused = await club.slash(club.ann, "tournament", rules="duel", table_size=4)
    assert "for up to 2 players" in privately(refused)


@pytest.mark.slow
async def test_without_threads_a_big_field_shares_pings_and_few_tables_are_posted_unasked(club):
    night = Night(club, 60)
    await night.begin(threads=False)
    assert not club.threads() and len(club.tables()) == 8
    assert len({night.pings(who)[0].id for who in night.people}) == 2
    hands = await night.hands(night.people)
    assert sum(bool(moves(hand)) for hand in hands.values()) == len(club.tables()) == 15
    await night.play(hands)
    assert "**p59**" in privately(await night.press(night.people[59], "ranks"))


async def test_a_moderator_ends_it_with_its_games_and_nobody_else_can(club):
    night = Night(club, 3)
    await night.begin()
    forged = await club.press_anyway(night.people[0], night.message, "c8:calloff:1:0")
    assert "Only a moderator" in privately(forged)
    await club.press(club.mod, await club.ask_to_end(club.mod, kind="tournament"), "calloff")
    assert club.endings() == ["moderator"] and "called off" in text(night.message)


@pytest.mark.slow
@pytest.mark.parametrize("while_down", [False, True])
@pytest.mark.parametrize("threads", [False, True])
async def test_deleting_its_channel_ends_it_with_no_title(club, while_down, threads):
    night = Night(club, 3)
    await night.begin(rounds=1, threads=threads)
    await night.hands(night.people)

    def delete():
        for place in reversed(night.places):
            club.env.backend.delete_channel(place.id)

    await club.unheard_if(while_down, delete)
    assert club.endings() == ["channel_deleted"]
    assert club.sql("SELECT ending, champion_key FROM tournaments") == [("channel_deleted", None)]


@pytest.mark.slow
async def test_its_deleted_message_comes_back(club):
    night = Night(club, 3)
    await night.begin()
    await club.unheard_if(False, club.env.backend.delete_message, club.channel.id, night.message.id)
    await night.play_round()
    assert "round 2 of 3 is next" in text(night.message)


@pytest.mark.slow
async def test_two_presses_of_again_make_one_tournament_of_the_same_kind(club):
    night = Night(club, 3)
    await night.begin(rounds=1, rules="quick")
    await night.play_round()
    old = night.message
    for who in night.people[1:]:
        club.send_press(who, old, buttons(old, "again")[0])
    await club.env.settle()
    assert len(club.sql("SELECT * FROM tournaments")) == 2
    assert all(part in text(night.message) for part in ("1 round ", "Quick", "2 entered"))


async def test_a_league_on_relaxed_runs_for_days_and_pings_for_turns(club):
    night = Night(club, 3)
    await night.sign_up(pace="relaxed")
    assert re.search(r"about \*\*\d+ days", text(night.message))
    await club.wait(5 * DAY)
    await night.press(night.people[0], "begin")
    assert limit(club) > 7 * DAY
    assert sum(len(night.pings(who)) for who in night.people) == 4
    elsewhere = club.guild.create_text_channel("elsewhere")
    assert "Tournament" in privately(await club.slash(night.people[0], "hand", elsewhere))


@pytest.mark.slow
async def test_the_forgotten_leave_no_trace_in_it(club):
    night = Night(club, 4)
    gone = night.people[0]
    await night.begin(rounds=2)
    await club.press(gone, (await club.slash(gone, "forget-me")).response, "forget", "yes")
    await club.restart()
    await night.play_round(night.people[1:])
    await club.wait(BREAK)
    assert "p00" not in text(night.message) and "Former player" in text(night.message)
    assert night.seatings(2) == [{"p01", "p02", "p03"}]
    assert not club.sql("SELECT * FROM players WHERE user_id = ?", gone.id)


@pytest.mark.slow
async def test_someone_who_is_barred_is_out_of_it_and_off_its_standings(club):
    night = Night(club, 4)
    await night.begin()
    panel = (await club.slash(club.mod, "moderate", player=night.people[3])).response
    await club.press(club.mod, panel, "moderate", f"bar.{night.people[3].id}")
    await club.press(club.mod, panel, "moderate")
    await night.play_round(night.people[:3])
    assert set(points(night)) == {"p00", "p01", "p02"}
    assert "banned" in privately(await night.press(night.people[3], "enter"))


@pytest.mark.slow
@pytest.mark.parametrize("writes", range(1, 7))
async def test_a_stop_half_way_through_seating_a_round_makes_no_table_twice(
    club, monkeypatch, writes
):
    night = Night(club, 12)
    await night.sign_up(rounds=1)
    tries = count()

    def failing_after_a_few(save):
        async def failing(*args):
            if next(tries) >= writes:
                raise StorageUnavailable("stopped")
            return await save(*args)

        return failing

    with monkeypatch.context() as patch:
        for store in (TableStore, TournamentStore):
            patch.setattr(store, "save", failing_after_a_few(store.save))
        await night.press(night.people[0], "begin")
    await club.restart()
    await club.wait(16)
    assert [len(table) for table in night.seatings(1)] == [4, 4, 4] and len(club.threads()) == 3
    assert all(len(club.tables(thread)) == 1 for thread in club.threads())
    await night.play_round()
    assert night.stage == ("break", 1) and sum(points(night).values()) in range(70, 75)


@pytest.mark.slow
async def test_a_result_that_the_tournament_had_not_yet_noted_counts_once(club, monkeypatch):
    night = Night(club, 3)
    await night.begin()

    async def refuse(*args):
        raise StorageUnavailable("stopped")

    with monkeypatch.context() as patch:
        patch.setattr(TournamentStore, "save", refuse)
        await night.play_round()
    assert night.stage == ("round", 1)
    for _ in range(2):
        await club.restart()
    assert night.stage == ("break", 1) and sum(points(night).values()) == 18


@pytest.mark.slow
async def test_two_hundred_long_names_fit_and_one_more_is_refused(club):
    night = Night(club, 0)
    night.people = [club.member(f"{'*_' * 14}{number:04}") for number in range(200)]
    await night.sign_up()
    assert "200 entered" in text(night.message)
    assert "full" in privately(await night.press(club.ann, "enter"))
    await night.press(night.people[0], "begin")
    await club.wait(4 * 90 + 1)
    assert len(night.seatings(1)) == 50 and "188 more" in text(night.message)


@pytest.mark.slow
@pytest.mark.parametrize(("has_moved", "scored"), [(True, 6), (False, 0)])
async def test_a_leader_who_is_voted_out_scores_as_second_if_they_had_moved(
    club, has_moved, scored
):
    night = Night(club, 3)
    await night.begin(threads=False, rounds=1)
    hands = await night.hands(night.people)
    seated = club.sql("SELECT name FROM seats JOIN players ON key = player_key ORDER BY seat")
    *rivals, leader = [who for (name,) in seated for who in night.people if who.name == name]
    if has_moved:
        await club.rig(position("9H", ["7S 2C 3C", "7C 4D 5D", "7H 7D"], preset="casual", turn=2))
        await club.press(leader, hands[leader], "play", "7H")
    else:
        await club.rig(position("7H", ["7S 2C 3C", "7C 4D 5D", "7D"], preset="casual", turn=1))
    for who in rivals:
        await club.press_anyway(who, hands[who], f"c8:remove:1:0:{leader.id}")
    await night.play(await night.hands(rivals))
    assert points(night)[leader.name] == scored and max(points(night).values()) == 12


def seated(club, night):
    """The people at the newest table, by seat."""
    names = club.sql(
        """SELECT name FROM seats JOIN players ON key = player_key
           WHERE table_id = (SELECT MAX(id) FROM tables) ORDER BY seat"""
    )
    return [who for (name,) in names for who in night.people if who.name == name]


@pytest.fixture
async def final(club):
    """Eight people at their final, in the order of their one round, so the last has 0 points."""
    night = Night(club, 8)
    await night.begin(rounds=1, table_size=8, threads=False)
    hands = await night.hands(night.people)
    await club.rig(
        position("7H", ["7S", "AC", "2C", "3C", "4C", "5C", "6C", "9C"], preset="casual")
    )
    await night.play(hands)
    await club.wait(BREAK)
    return night


@pytest.mark.slow
async def test_whoever_wins_the_final_is_champion_even_with_no_points(club, final):
    last = seated(club, final)[-1]
    assert points(final)[last.name] == 0
    hands = await final.hands(final.people)
    await club.rig(position("7H", [*(f"{n}C" for n in "A234569"), "7S"], preset="casual", turn=7))
    await final.play(hands)
    assert f"{last.name} wins the tournament" in text(final.message)
    assert "1 tournament" in text((await club.slash(last, "stats")).response)


@pytest.mark.slow
async def test_a_final_that_nobody_played_decides_nothing(club, final):
    leader = seated(club, final)[0]
    await club.wait(limit(club) + 1)
    said = text(final.message)
    assert f"{leader.name} wins the tournament" in said and "the rounds decided" in said


async def test_someone_who_never_opened_their_hand_gets_nothing_when_the_others_leave(club):
    night = Night(club, 3)
    await night.begin(rounds=1, threads=False)
    for who in night.people[:2]:
        await club.leave(who)
    assert set(points(night).values()) == {0} and "nobody takes the title" in text(night.message)


async def test_a_no_show_who_is_removed_scores_nothing(club):
    night = Night(club, 3)
    await night.begin(rounds=1, threads=False)
    *present, absent = seated(club, night)
    hands = await night.hands(present)
    await club.rig(position("7H", ["7S 2C 3C", "7C 4D 5D", "7D"], preset="casual", turn=1))
    for who in present:
        await club.press_anyway(who, hands[who], f"c8:remove:1:0:{absent.id}")
    await night.play(await night.hands(present))
    assert points(night)[absent.name] == 0 and max(points(night).values()) == 12


async def test_a_moderator_who_plays_in_it_is_warned_that_ending_it_is_a_loss(club):
    night = Night(club, 2)
    night.people.append(club.mod)
    await night.begin()
    question = await club.ask_to_end(club.mod, kind="tournament")
    assert question.ephemeral and "a loss for you" in text(question)
    assert "a loss for you" in privately(await club.press(club.mod, question, "calloff"))
    assert club.verdicts() == {"p00": "void", "p01": "void", "mod": "loss"}
