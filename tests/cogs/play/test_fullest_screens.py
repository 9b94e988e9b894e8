"""The most that each screen can hold, with the longest names, in every language."""

from dataclasses import replace

import pytest

from cli.samples import fullest_table
from cogs.challenge.screens import challenge_ping
from cogs.common.i18n import languages, use_locale
from cogs.common.panels import Panel
from cogs.common.ui.names import BOT_NAMES
from cogs.lobby.panel import rules_and_seats_screen
from cogs.lobby.screens import lobby_screen
from cogs.my_games.screens import games_screen
from cogs.pings.screens import deal_ping
from cogs.play.screens.hand import hand_screen
from cogs.play.screens.picture import alt_text, scene_of
from cogs.play.screens.table import table_screen
from cogs.rules.editor import PAGES
from cogs.rules.how_to_play import how_to_play_screen
from cogs.tournaments.screens import standings_screen, tournament_screen
from engine.rules import PRESETS
from engine.table.config import TableConfig
from engine.table.table import Person, Seat
from engine.tournament import rounds
from engine.tournament.tournament import Entrant, Tournament
from tests.cogs.screens import EMOJI_FACES, assert_discord_takes

PEOPLE = [Person(10**18 + n, "*" * 32, f"{'_' * 29}{n:03}") for n in range(200)]
LINK = "https://discord.com/channels/" + "/".join(["1" * 19] * 3)
FULLEST = fullest_table(1)
STATE = FULLEST.with_table(
    seats=tuple(map(Seat, PEOPLE[:10])),
    config=replace(FULLEST.table.config, name="*" * 32),
    id=10**9,
    deadline=2e9,
)


@pytest.fixture(autouse=True, params=languages())
def language(request):
    with use_locale(languages()[request.param]):
        yield


def test_a_table_of_ten_fits():
    for who in PEOPLE[:2]:
        assert_discord_takes(hand_screen(STATE.view(who.user_id), EMOJI_FACES))
    public = STATE.view(None)
    assert_discord_takes(table_screen(public, EMOJI_FACES))
    others_turn = STATE._replace(game=STATE.game._replace(deal=STATE.game.deal._replace(turn=1)))
    games = [
        (
            others_turn.with_table(id=n, seats=STATE.table.seats[:3], guild_id=0).view(
                PEOPLE[0].user_id
            ),
            LINK,
        )
        for n in range(25)
    ]
    assert_discord_takes(games_screen(games, [], 0, 0))
    described = alt_text(scene_of(public))
    assert len(described) < 1024  # so it was not cut short
    readers = [(one, [10**18]) for one in languages().values()]
    assert len(deal_ping(public, readers).content) <= 2000


@pytest.mark.parametrize("preset", ["switch", "pesten", "countdown"])
def test_the_rules_and_their_panels_fit(preset):
    rules = PRESETS[preset].rules
    config = replace(STATE.table.config, rules=rules)
    lobby = STATE._replace(game=None).with_table(phase="lobby", config=config)
    assert_discord_takes(lobby_screen(lobby.view(None), 100))
    assert_discord_takes(how_to_play_screen(TableConfig(preset, rules), None, EMOJI_FACES))
    assert len(challenge_ping(lobby.view(None)).content) <= 2000
    for page in (*PAGES, "seats", "power.Q"):
        assert_discord_takes(rules_and_seats_screen(lobby.table, Panel(page, 0)))


@pytest.mark.slow
def test_a_tournament_of_200_fits():
    night = Tournament(1, 2, PEOPLE[0], TableConfig(), 3, 4, True, 30, deadline=2e9)
    night = night._replace(entrants=tuple(map(Entrant, PEOPLE)))
    assert_discord_takes(tournament_screen(night))
    night = rounds.start_next_round(night._replace(phase="break"), 0)
    pairings = [
        one._replace(channel_id=10**18, points=None if one.number % 2 else (12, 8, 4, 0))
        for one in night.pairings
    ]
    night = night._replace(pairings=tuple(pairings))
    assert_discord_takes(tournament_screen(night))
    assert_discord_takes(standings_screen(night, 0, 0))


def test_nine_bots_each_have_their_name_in_the_picture():
    houses = STATE.with_table(seats=(Seat(PEOPLE[0]), *[Seat(level="easy")] * 9))
    plates = [seat.plate for seat in scene_of(houses.view(None)).seats[1:]]
    assert plates == list(BOT_NAMES)
