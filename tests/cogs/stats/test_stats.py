import pytest
from simcord.components import walk_components

from engine.puzzles.puzzle import Puzzle
from tests.club import buttons, privately, text
from tests.cogs.support import forget, ratings
from tests.dailies import ran
from tests.engine.support import cards, position

PUZZLE = Puzzle(4, *cards("7S"), cards("3S 8S 9S 7C"), cards("JS 8H 3D"), cards("2H AD AS 5H 6D"))
INVITATION = ["No stats yet, as unranked games don't count. Jump in with `/eights play`!"]


async def stats(club, who, **options):
    """The lines below the name."""
    return text((await club.slash(who, "stats", **options)).response).splitlines()[2:]


@pytest.mark.slow
async def test_stats_show_a_players_whole_record_with_a_chart(club, beats):
    await beats(club.ann, club.bob, left=["8C 5D"])
    await beats(club.ann, club.cat)
    await beats(club.bob, club.ann)
    await beats(club.ann, club.bob)
    await club.slash(club.ann, "challenge", level="easy")
    await club.leave(club.ann)

    card = (await club.slash(club.bob, "stats", player=club.ann)).response

    assert text(card).splitlines()[2:] == [
        f"⭐ Rating this season: **{ratings(club)['ann']} (new)**",
        "-# Settles after 6 more rated games",
        "💥 Best hand: 55 points",
        "👥 **With friends**",
        "Won 3 of 4 games (75%)",
        "-# Best streak: 2",
        "⚔️ **Head to head**",
        "ann **2 – 1** bob",
        "🤖 **Against the bot**",
        "Easy · Won 0 of 1 game",
    ]
    [gallery] = [part for part in walk_components(card.components) if part["type"] == 12]
    assert f"from 1000 to {ratings(club)['ann']}" in gallery["items"][0]["description"]
    assert (await card.attachments[0].read()).startswith(b"\x89PNG")
    for who in (club.ann, club.dan):  # neither has played against ann
        assert "⚔️ **Head to head**" not in await stats(club, who, player=club.ann)


async def test_a_newcomer_gets_one_line_that_says_how_to_begin_there(club):
    assert await stats(club, club.ann) == INVITATION
    in_a_dm = text((await club.ann.user.slash("eights stats")).response)
    assert "`/eights challenge`" in in_a_dm and "/eights play" not in in_a_dm


async def test_bots_have_no_stats(club):
    robot = club.guild.add_member(club.env.create_user("robot", bot=True))
    assert "Bots don't have stats" in privately(await club.slash(club.ann, "stats", player=robot))


async def test_someone_who_has_only_played_the_bot_sees_only_that_level(club):
    for _ in range(2):
        await club.slash(club.ann, "challenge", level="normal", rules="casual")
        await club.rig(position("7H", ["7S", "KC"], preset="casual"))
        await club.move(club.ann)
    assert await stats(club, club.ann) == [
        "🤖 **Against the bot**",
        "Normal · Won 2 of 2 games",
        "-# 🔥 2 wins in a row",
    ]


async def test_puzzles_show_once_tried_and_only_when_their_player_asks(club, monkeypatch):
    monkeypatch.setattr(club.env.bot.extensions["cogs.puzzles.cog"], "find", lambda *_: PUZZLE)
    puzzle = (await club.slash(club.ann, "puzzle")).response
    assert await stats(club, club.ann) == INVITATION

    await club.press(club.ann, puzzle, "puzzle", "9S")  # which loses
    [(rating,)] = club.sql("SELECT rating FROM puzzlers")
    record = ["🧩 **Puzzles**", f"Rating **{rating}** · Solved 0 of 1"]
    assert await stats(club, club.ann) == await stats(club, club.ann, player=club.ann) == record
    assert record[1] in text((await club.ann.user.slash("eights stats")).response)
    assert await stats(club, club.bob, player=club.ann) == INVITATION

    await forget(club, club.ann)
    assert await stats(club, club.ann) == INVITATION


async def test_a_daily_counts_as_soon_as_it_is_begun(club):
    await club.slash(club.ann, "daily")
    assert await stats(club, club.ann) == ["📅 **Daily**", "1 started, none finished yet"]


async def test_an_unfinished_daily_counts_as_on_the_leaderboard_but_is_no_best_day(club):
    ran(club, club.ann, 77, deals=2)
    ran(club, club.ann, 88, days_ago=1, deals=4)
    assert await stats(club, club.bob, player=club.ann) == [
        "📅 **Daily**",
        "Today: **+77** · 2 of 5 deals",
        "2 started, none finished yet",
        "6 deals played",
    ]
    board = (await club.slash(club.bob, "leaderboard", board="daily")).response
    assert "ann · **+77** · 2 of 5 deals" in text(board)
    ran(club, club.ann, -12, days_ago=2)
    assert await stats(club, club.bob, player=club.ann) == [
        "📅 **Daily**",
        "Today: **+77** · 2 of 5 deals",
        "Finished 1 of 3 days",
        "11 deals played · Best day: -12",
    ]


@pytest.mark.slow
async def test_stats_agree_with_the_leaderboard_or_say_how_many_wins_it_counts(club, beats):
    async def board(name):
        return text((await club.slash(club.dan, "leaderboard", board=name)).response)

    await beats(club.ann, club.bob)
    await beats(club.ann, club.cat)
    shown, rating = "\n".join(await stats(club, club.ann)), f"**{ratings(club)['ann']} (new)**"
    assert rating in shown and f"ann · {rating}" in await board("rating")
    assert "Won 2 of 2 games" in shown and "ann · **2 wins** · 2 games" in await board("wins")
    assert "leaderboard" not in shown

    await club.press_anyway(club.mod, club.table(), "c8:season:0:1")
    await beats(club.ann, club.bob)
    shown = "\n".join(await stats(club, club.ann))
    assert "Won 3 of 3 games (100%)\n-# 1 win counts on the leaderboard" in shown
    assert "ann · **1 win**" in await board("wins")


async def ann_goes_out(club, *, teams):
    """She has the first seat of four. Returns whoever has the second, and the third."""
    people = {who.id: who for who in (club.ann, club.bob, club.cat, club.dan)}
    table = await club.lobby(*people.values(), rules="casual")
    live = club.env.bot.tables.open_tables()[-1]
    if teams:
        [start] = buttons(table, "start")
        choice = start._replace(verb="set", argument="teams")
        await club.press_anyway(club.ann, table, choice, ["true"])
    await club.press(club.ann, table, "start")
    await club.rig(position("7H", ["7S", "KC", "QC", "JC"], preset="casual", teams=teams))
    await club.move(club.ann)
    return [people[seat.person.user_id] for seat in live.table.seats[1:3]]


@pytest.mark.slow
async def test_head_to_head_leaves_out_games_as_partners(club):
    opponent, partner = await ann_goes_out(club, teams=True)
    assert club.verdicts()[partner.name] == "win"
    assert f"ann **1 – 0** {opponent.name}" in await stats(club, opponent, player=club.ann)
    assert "⚔️ **Head to head**" not in await stats(club, partner, player=club.ann)

    await ann_goes_out(club, teams=False)
    assert f"ann **1 – 0** {partner.name}" in await stats(club, partner, player=club.ann)
    club.sql("UPDATE results SET rules = json_remove(rules, '$.teams')")  # as older games have it
    assert f"ann **1 – 0** {partner.name} · 1 tie" in await stats(club, partner, player=club.ann)
