import json
from collections import Counter
from random import Random

import pytest
import typer
from typer.testing import CliRunner

from cli.arena import arena
from cli.match import GameResult, Match, Player, play_match
from cli.standings import by_team, tally, wilson_interval
from engine.house.simple_levels import easy, normal
from engine.rules import PRESETS
from engine.verify import verify_record

app = typer.Typer()
app.command()(arena)

NORMAL, EASY = Player("normal", normal), Player("easy", easy)
USUAL = "--rules casual --players normal,easy --games 4 --seed 1"


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    """Starting workers is slow, so only the test that asks for them gets them."""
    monkeypatch.setattr("cli.match._cores", lambda: 1)


def run(options, *more):
    """Later options override the usual ones."""
    return CliRunner().invoke(app, [*f"{USUAL} {options}".split(), *more], catch_exceptions=False)


def match(players, games, preset="casual", seed=1):
    return Match(preset, PRESETS[preset].rules, tuple(players), games, seed, keep_records=True)


def records(match, workers=None):
    return [result.record for result in play_match(match, workers)]


def first_legal_move(view, chance):
    return view.choices.moves()[0]


def test_each_seed_is_played_once_from_every_seat_up_to_the_number_of_games():
    played = records(match([Player(name, easy) for name in "abc"], games=7))
    seeds = [record["seed"] for record in played]
    assert [seeds.index(seed) for seed in seeds] == [0, 0, 0, 3, 3, 3, 6]
    assert ["".join(record["players"]) for record in played[:4]] == ["abc", "cab", "bca", "abc"]


@pytest.mark.slow
def test_any_strategy_plays_the_same_games_on_any_number_of_workers():
    contest = match([Player("first", first_legal_move), EASY], games=71)
    assert records(contest, workers=2) == records(contest, workers=1)


def test_another_seed_gives_other_deals():
    [one], [other] = (records(match([NORMAL, EASY], 1, seed=seed)) for seed in (1, 2))
    assert one["seed"] != other["seed"]


def test_a_win_goes_to_the_player_wherever_they_sat():
    players = [Player(name, easy) for name in "abc"]
    for result in play_match(match(players, games=9)):
        [seat] = result.record["events"][-1]["winners"]
        assert [players[n].name for n in result.winners] == [result.record["players"][seat]]


def test_each_player_has_chance_of_its_own_that_is_not_seeded_by_the_deal():
    states = {}

    def spy(view, chance):
        states[view.seat] = chance.getstate()
        return normal(view, chance)

    [record] = records(match([Player("spy", spy)] * 2, games=1))
    seed = bytes.fromhex(record["seed"])
    giveaways = {Random(each).getstate() for each in (seed, seed.hex(), int.from_bytes(seed), 1)}
    assert states[0] != states[1]
    assert giveaways.isdisjoint(states.values())


def test_a_player_is_neither_asked_for_nor_timed_on_the_moves_that_the_table_makes():
    asked = []

    def spy(view, chance):
        asked.append(view.choices.automatic)
        return normal(view, chance)

    [result] = play_match(match([Player("spy", spy), EASY], games=1, preset="duel"))
    assert asked == [None] * result.move_times[0].total()


def test_a_shared_win_is_split_and_a_drawn_game_is_played_but_not_won():
    results = [GameResult(won, (Counter(), Counter()), None) for won in [(0,), (0, 1), (), (0,)]]
    standings = tally([NORMAL, EASY], results)
    assert (standings.games, standings.shared, standings.drawn) == (4, 1, 1)
    assert [player.win_rate for player in standings.players] == [2.5 / 4, 0.5 / 4]


def test_move_times_give_each_player_a_median_and_a_99th_percentile():
    quick = GameResult((0,), (Counter({1_000_000: 60}), Counter()), None)
    slow = GameResult((0,), (Counter({9_000_000: 1, 2_000_000: 38, 5_000_000: 1}), Counter()), None)
    timed, idle = tally([NORMAL, EASY], [slow, quick]).players
    assert (timed.moves, timed.median_ms, timed.p99_ms) == (100, 1, 5)
    assert (idle.moves, idle.median_ms) == (0, None)


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (81, 263, (0.2553, 0.3662))],
)
def test_intervals_are_wilsons(wins, games, interval):
    assert wilson_interval(wins, games) == pytest.approx(interval, abs=1e-4)


def test_the_report_names_the_rules_the_players_and_how_games_are_counted():
    result = run("--set packs=2 --games 5")
    assert result.stdout.startswith("5 games of casual packs=2, seed 1")
    for text in ("normal", "easy", "95% interval", "p99", "Shared wins: 0", "only 1 of 2 seats"):
        assert text in result.stdout
    assert (result.exit_code, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("preset", "change", "value"),
    [
        ("casual", "powers=2:draw2,blackJ:draw5", {"2": "draw2", "blackJ": "draw5"}),
        ("switch", "powers=none", {}),
        ("casual", "wild=none", None),
        ("penalty", "hands=round", "round"),
    ],
)
def test_a_change_stands_in_the_title_as_typed_and_in_json_as_recorded(preset, change, value):
    options = f"--rules {preset} --set {change}"
    assert run(options).stdout.startswith(f"4 games of {preset} {change}, seed 1\n")
    assert json.loads(run(options, "--json").stdout)["rules"][change.split("=")[0]] == value


def test_ten_players_each_get_a_row_and_their_records_verify(tmp_path):
    path = tmp_path / "games.jsonl"
    result = run("--rules pesten --players normal" + ",easy" * 9, "--record", str(path))
    assert result.stdout.count("easy") == 9
    games = [verify_record(json.loads(line)) for line in path.read_text().splitlines()]
    assert [game.seats for game in games] == [10] * 4


@pytest.mark.slow
def test_normal_beats_easy_in_duel():
    report = json.loads(run("--rules duel --games 100 --json").stdout)
    assert [player["name"] for player in report["players"]] == ["normal", "easy"]
    assert report["players"][0]["interval"][0] > 0.65


TEAMS = "--rules party --set teams=true --players normal,easy,normal,easy"


def test_teams_are_reported_as_teams_and_their_records_verify(tmp_path):
    path = tmp_path / "games.jsonl"
    report = json.loads(run(TEAMS, "--games", "20", "--json", "--record", str(path)).stdout)
    records = [json.loads(line) for line in path.read_text().splitlines()]
    won = Counter(one["players"][verify_record(one).outcome.winners[0]] for one in records)
    assert [(team["name"], team["wins"], team["win_rate"]) for team in report["teams"]] == [
        ("normal + normal", won["normal"], won["normal"] / 20),
        ("easy + easy", won["easy"], won["easy"] / 20),
    ]
    assert (report["shared"], report["rules"]["teams"]) == (0, True)
    assert all(text in run(TEAMS).stdout for text in ("Team", "normal + normal", "easy + easy"))


def test_a_report_without_teams_does_not_mention_them():
    assert "teams" not in run("--json").stdout + run("").stdout


@pytest.mark.parametrize(
    ("names", "seatings"),
    [("abab", ["abab", "baba"]), ("abcd", ["abcd", "dabc", "cdab", "bcda"])],
)
def test_teams_play_each_deal_once_in_every_seating_that_differs(names, seatings):
    rules = PRESETS["party"].rules.changed({"teams": True})
    players = tuple(Player(name, easy) for name in names)
    played = records(Match("party", rules, players, len(seatings) + 1, 1, keep_records=True))
    same_deal = [one for one in played if one["seed"] == played[0]["seed"]]
    assert ["".join(one["players"]) for one in same_deal] == seatings


def test_a_win_that_two_teams_share_counts_half_to_each():
    results = [GameResult(won, (Counter(),) * 4, None, 2) for won in [(0, 2), (0, 1, 2, 3)]]
    standings = tally([NORMAL, EASY] * 2, results)
    assert (standings.shared, [team.wins for team in by_team(standings)]) == (1, [1.5, 0.5])


def test_recorded_games_verify_and_carry_the_changed_options(tmp_path):
    path = tmp_path / "games.jsonl"
    run("--rules action --set skip=none --set scoring=none --record", str(path))
    games = [verify_record(json.loads(line)) for line in path.read_text().splitlines()]
    assert [(game.rules.skip, game.rules.scoring) for game in games] == [(None, "none")] * 4


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--rules uno", "no preset 'uno'"),
        ("--players normal,genius", "no level 'genius'"),
        ("--players normal", "2 to 10 seats, not 1"),
        ("--players easy" + ",easy" * 10, "at most 10 players, not 11"),
        ("--rules duel --players easy,easy,easy", "at most 2 players, not 3"),
        ("--set teams=true", "Teams need 4, 6, 8 or 10 seats, not 2"),
        ("--games 0", "at least 1"),
        ("--set reshuffle", "OPTION=VALUE"),
        ("--set trumps=true", "no option 'trumps'"),
        ("--set jokers=true", "jokers must be one of 0, 2"),
        ("--set powers=2", "takes an effect after the colon"),
        ("--rules mau_mau --set powers=2:draw2", "2 has a power, but is not in the pack"),
        ("--set packs=3", "packs must be one of"),
        ("--set skip=Q --set reverse=Q", "two powers"),
    ],
)
def test_a_usage_error_names_its_cause_and_leaves_the_record_file_alone(options, cause, tmp_path):
    path = tmp_path / "games.jsonl"
    path.write_text("earlier games")
    result = run(options, "--record", str(path))
    [line] = result.stderr.splitlines()
    assert cause in line
    assert (result.exit_code, result.stdout, path.read_text()) == (2, "", "earlier games")


def test_a_record_file_that_cannot_be_written_is_a_usage_error(tmp_path):
    result = run("--record", str(tmp_path / "missing" / "games.jsonl"))
    assert result.stderr.startswith("Can't write")
    assert result.exit_code == 2
