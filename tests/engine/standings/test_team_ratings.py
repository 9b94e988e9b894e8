import pytest

from engine.standings.limits import MOST_FROM_ONE, MOST_SPARED, Entry, Season, TeamBot
from engine.standings.ratings import Rating

VERDICTS = {"win": 1, "loss": 3, "left": 4, "void": 4}
ESTABLISHED = Rating(games=50, since=-100)


def play(season, verdicts, keys=(1, 2, 3, 4), bots=()):
    """`verdicts` are by seat. Returns each person's change of rating and its reason."""
    entries = [
        Entry(key, VERDICTS[one], one.replace("left", "loss"), 0, 0, one == "left", seat % 2)
        for seat, (key, one) in enumerate(zip(keys, verdicts.split(), strict=True))
    ]
    awards = season.settle(entries, 0, set(), played_out=True, bots=bots)
    return {key: (round(a.after.mu - a.before.mu), a.rating_reason) for key, a in awards.items()}


def test_partners_gain_and_lose_together():
    assert play(Season(), "win loss win loss") == {
        key: (change, None) for key, change in {1: 16, 2: -16, 3: 16, 4: -16}.items()
    }


def test_a_win_is_worth_less_with_a_strong_partner_and_more_against_a_strong_team():
    def gain(strong):
        return play(Season({strong: Rating(1400)}), "win loss win loss")[1][0]

    assert gain(strong=3) < gain(strong=None) < gain(strong=2) == gain(strong=4)


def test_a_bots_level_counts_towards_its_teams_strength():
    def gain(partner):
        bots = [TeamBot(0, partner), TeamBot(1, "normal")]
        return play(Season(), "win loss", (1, 2), bots)[1][0]

    assert 0 < gain("expert") < gain("normal") < gain("easy")


@pytest.mark.parametrize("gone", ["left", "void"])
def test_a_partner_who_is_gone_costs_no_rating_and_the_winners_still_gain(gone):
    season = Season()
    changes = play(season, f"win loss win {gone}")
    assert changes[2] == (0, "partner_gone") and 2 not in season.ratings
    assert changes[1] == changes[3] == (16, None)


def test_a_partner_who_left_takes_nothing_from_a_win():
    assert play(Season(), "win loss left loss")[1] == (16, None)


@pytest.mark.parametrize(
    "verdicts", ["win loss win left", "loss win loss left", "win left win left"]
)
def test_leaving_costs_at_least_as_much_as_losing_whatever_the_team_does(verdicts):
    assert play(Season(), verdicts)[4][0] <= play(Season(), "win loss win loss")[4][0]


def test_an_opponent_who_left_does_not_excuse_a_loss():
    assert play(Season(), "win loss left loss")[2] == (-16, None)


def test_the_limit_on_one_opponent_holds_in_teams_and_is_never_spent_on_a_partner():
    season = Season(dict.fromkeys(range(1, 5), ESTABLISHED))
    for _ in range(30):
        changes = play(season, "win loss win loss")
    assert changes[1] == (0, "opponent")
    assert season.rival(1, 2).taken == season.rival(1, 4).taken >= MOST_FROM_ONE
    assert season.rival(1, 3).taken == 0


def test_a_second_account_that_leaves_every_losing_game_gains_its_partner_little():
    season, reasons = Season(), set()
    for game in range(0, 80, 2):
        one, other = 10 + game, 11 + game  # ever new opponents, so that their limit is not met
        season.ratings |= dict.fromkeys((one, other), ESTABLISHED)
        season.ratings[3] = ESTABLISHED
        assert play(season, "loss win left win", (1, one, 3, other))[1] == (0, "partner_gone")
        change, reason = play(season, "win loss win loss", (1, one, 3, other))[1]
        assert change >= 0
        reasons.add(reason)
    assert season.rating(1).mu < 1000 + 2 * MOST_SPARED and "spared" in reasons


def test_one_partners_leaving_takes_nothing_from_wins_with_another():
    season = Season(dict.fromkeys(range(1, 6), ESTABLISHED))
    for _ in range(4):
        play(season, "loss win left win")
    assert play(season, "win loss win loss", (1, 2, 5, 4))[1][1] is None
    assert play(season, "win loss win loss")[1][1] == "spared"
