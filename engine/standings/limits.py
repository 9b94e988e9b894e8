"""Limits on the rating and wins that a player can gain from the same opponents.

The bot can't tell a second account from a friend, or a forgotten player from a new one, so it
caps what any opponent is worth instead.
"""

from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from functools import partial
from math import fsum, inf
from typing import NamedTuple

from engine.standings.ratings import BOT_RATINGS, Rating, rate, rate_in_a_team, rate_leaver
from engine.table.awards import LimitReason
from engine.table.results import Verdict

MOST_FROM_ONE = 75  # rating in a season, net
MOST_FROM_NEWCOMERS = 120
MOST_FROM_THE_FORGOTTEN = 120
# Rating not lost because a partner was gone. Past this, wins with that partner make it up first,
# or a second account could walk out of every game that was going badly.
MOST_SPARED = 40
SCORING_GAMES_A_DAY = 10
# Someone is a newcomer to a player until they have both of these behind them.
NEW_FOR_DAYS = 7
NEW_FOR_GAMES = 5  # rated, without that player

NEWCOMERS = 0  # a stand-in opponent key, for all newcomers together
_UNRATED = Rating()
_ROUNDING = 1e-9


class Entry(NamedTuple):
    player_key: int
    place: int
    verdict: Verdict
    points: int  # won, so never penalty points
    best_hand: int
    left: bool = False  # or lost by being away or removed
    team: int | None = None

    def is_partner_of(self, other: "Entry") -> bool:
        return self.team is not None and self.team == other.team and self is not other


class TeamBot(NamedTuple):
    team: int
    level: str


def as_partner(key: int) -> int:
    """A stand-in opponent key, whose `taken` is what this partner's absence has spared a player."""
    return -1 - key


class Rival(NamedTuple):
    """What a player has gained from one opponent this season."""

    taken: float = 0.0  # rating won from them, less that lost to them
    games: int = 0  # their rated games with this player at the table
    day: int = 0
    scored: int = 0  # games on that day that put a win or points on the boards

    def scored_on(self, day: int) -> int:
        return self.scored if day == self.day else 0


_STRANGER = Rival()


class Award(NamedTuple):
    """What a game does for one person."""

    before: Rating
    after: Rating
    rating_reason: LimitReason | None = None
    boards_reason: LimitReason | None = None


@dataclass(slots=True)
class Season:
    """Ratings by player, and rivals by player and opponent."""

    ratings: dict[int, Rating] = field(default_factory=dict)
    rivals: defaultdict[int, dict[int, Rival]] = field(default_factory=lambda: defaultdict(dict))

    def rating(self, key: int) -> Rating:
        return self.ratings.get(key, _UNRATED)

    def rival(self, key: int, other: int) -> Rival:
        return self.rivals[key].get(other, _STRANGER)

    def settle(
        self,
        entries: Sequence[Entry],
        day: int,
        forgotten: Set[int],
        *,
        played_out: bool,
        bots: Sequence[TeamBot] = (),
    ) -> dict[int, Award]:
        """Count one game. People for whom there is nothing to show are left out."""
        game = _Game(self, entries, bots, day, forgotten, played_out)
        awards = {one.player_key: award for one in game.people if (award := game.award(one))}
        # Update last, so that every award is based on how things stood before the game.
        for (key, other), rival in game.rivals.items():
            self.rivals[key][other] = rival
        self.ratings |= {key: one.after for key, one in awards.items() if one.after != one.before}
        return awards


class _Game:
    """Works out one game's awards, without changing the season."""

    def __init__(
        self,
        season: Season,
        entries: Sequence[Entry],
        bots: Sequence[TeamBot],
        day: int,
        forgotten: Set[int],
        played_out: bool,
    ) -> None:
        self._season, self._entries, self._day = season, entries, day
        self._bots, self._forgotten = bots, forgotten
        self.people = [one for one in entries if one.verdict != "void"]
        self.rivals: dict[tuple[int, int], Rival] = {}  # the entries that this game changes
        verdicts = {one.verdict for one in self.people}
        self._decided = "win" in verdicts or (played_out and "played" not in verdicts)
        self._rated: dict[int, Rating] = {}
        teams = {one.team for one in self.people}
        if self._decided and len(teams) > 1:
            self._rated = {one.player_key: self._in_a_team(one) for one in self.people}
        elif self._decided and teams == {None} and len(self.people) > 1:
            keys = [one.player_key for one in self.people]
            rated = rate([*map(season.rating, keys)], [one.place for one in self.people])
            self._rated = dict(zip(keys, rated, strict=True))

    def award(self, me: Entry) -> Award | None:
        key, before = me.player_key, self._season.rating(me.player_key)
        others = [one for one in self.people if one is not me and not one.is_partner_of(me)]
        if me.verdict == "loss" and not self._rated and (me.left or not self._decided):
            # The leaver loses rating, but the game is not rated and no opponent's limit moves.
            return Award(before, before._replace(mu=self._as_leaver(me).mu), "walked_out")
        if not others:
            return Award(before, before, "alone", "alone" if _scores(me) else None)
        capped = self._capped_opponents(key, others)
        after, rating_reason = self._rate(me, others, capped) if self._rated else (before, None)
        award = Award(before, after, rating_reason, self._score(me, others, capped))
        return award if self._rated or award.boards_reason else None

    def _as_leaver(self, me: Entry) -> Rating:
        others = [self._season.rating(one.player_key) for one in self._entries if one is not me]
        last = rate_leaver(self._season.rating(me.player_key), others or [_UNRATED])
        return last if me.team is None else min(last, self._in_a_team(me))

    def _in_a_team(self, me: Entry) -> Rating:
        rating = self._season.rating
        seats = [(one.team, rating(one.player_key)) for one in self._entries if one is not me]
        seats += [(bot.team, BOT_RATINGS[bot.level]) for bot in self._bots]
        partners = [theirs for team, theirs in seats if team == me.team]
        opponents = [theirs for team, theirs in seats if team != me.team]
        return rate_in_a_team(rating(me.player_key), partners, opponents, won=me.verdict == "win")

    def _is_new(self, other: int, rival: Rival) -> bool:
        theirs = self._season.ratings.get(other, _UNRATED)
        return self._day < theirs.since + NEW_FOR_DAYS or theirs.games - rival.games < NEW_FOR_GAMES

    def _capped_opponents(self, key: int, others: list[Entry]) -> dict[int, LimitReason]:
        """The opponents that this player has nothing more to gain from."""
        capped: dict[int, LimitReason] = {}
        from_newcomers, suspect_above = None, self._suspect_keys_above(key)
        for other in (one.player_key for one in others):
            rival = self._season.rival(key, other)
            if rival.taken >= MOST_FROM_ONE:
                capped[other] = "opponent"
            elif other > suspect_above and rival.taken >= 0:
                capped[other] = "forgotten"
            elif self._is_new(other, rival):
                if from_newcomers is None:
                    from_newcomers = self._from_newcomers(key)
                if from_newcomers >= MOST_FROM_NEWCOMERS:
                    capped[other] = "newcomers"
        return capped

    def _suspect_keys_above(self, key: int) -> float:
        """Keys only grow, so anyone with a higher one may be a forgotten opponent come back."""
        rivals = self._season.rivals[key]
        taken = {other: rivals[other].taken for other in rivals.keys() & self._forgotten}
        if fsum(taken.values()) < MOST_FROM_THE_FORGOTTEN:
            return inf
        return min(other for other in taken if taken[other] > 0)

    def _from_newcomers(self, key: int) -> float:
        rivals = [one for one in self._season.rivals[key].items() if one[0] > NEWCOMERS]
        # An exact sum, so that the order in which rows were read can't tip it.
        return fsum(
            rival.taken for other, rival in rivals if rival.taken and self._is_new(other, rival)
        )

    def _rate(
        self, me: Entry, others: list[Entry], capped: dict[int, LimitReason]
    ) -> tuple[Rating, LimitReason | None]:
        """A gain comes in equal shares from those behind, and a loss goes to those ahead."""
        key, before = me.player_key, self._season.rating(me.player_key)
        full = self._as_leaver(me) if me.left else self._rated[key]
        change = full.mu - before.mu
        sharing = [one for one in others if (one.place - me.place) * change >= 0] or others
        keys = [one.player_key for one in sharing]
        dropped: dict[int, LimitReason] = {}
        if change > 0:
            dropped = {other: capped[other] for other in keys if other in capped}
        elif not me.left:
            dropped = {other: "excused" for other in keys if self._is_excused(key, other)}
        reason = next(iter(dropped.values()), None)
        if len(dropped) == len(keys):
            return before, reason
        share, counted = change / len(keys), len(keys) - len(dropped)
        if change < 0 and not me.left and self._spare(me, -share * counted):
            return before, "partner_gone"
        mu = full.mu - share * len(dropped)
        if change > 0 and (kept := self._after_making_up(me, share * counted)) is not None:
            if not kept:
                return before, "spared"
            mu, share, reason = before.mu + kept, kept / counted, "spared"
        for other in keys:
            if other not in dropped:
                rival = self._rival(key, other)
                self.rivals[key, other] = rival._replace(taken=rival.taken + share)
        for other in (one.player_key for one in self._entries if one is not me):
            rival = self._rival(other, key)
            self.rivals[other, key] = rival._replace(games=rival.games + 1)
        since = before.since if before.games else self._day
        return full._replace(mu=mu, since=since), reason

    def _spare(self, me: Entry, loss: float) -> bool:
        """If any partner was gone, put the loss down to them, and return True."""
        gone = [one for one in self._entries if one.left or one.verdict == "void"]
        accounts = self._partner_accounts(me, gone)
        for account in accounts:
            self._add_spared(me.player_key, account, loss / len(accounts))
        return bool(accounts)

    def _after_making_up(self, me: Entry, gain: float) -> float | None:
        """What is left of a gain, or None if there is nothing to make up with these partners."""
        kept = gain
        for account in self._partner_accounts(me, self._entries):
            due = min(kept, self._rival(me.player_key, account).taken - MOST_SPARED)
            if due > _ROUNDING:
                self._add_spared(me.player_key, account, -due)
                kept -= due
        return None if kept == gain else kept

    def _partner_accounts(self, me: Entry, among: Sequence[Entry]) -> list[int]:
        """All newcomers count as one partner."""
        keys = [one.player_key for one in among if one.is_partner_of(me)]
        rival = partial(self._season.rival, me.player_key)
        return sorted({as_partner(NEWCOMERS if self._is_new(k, rival(k)) else k) for k in keys})

    def _add_spared(self, key: int, account: int, amount: float) -> None:
        self.rivals[key, account] = Rival(self._rival(key, account).taken + amount)

    def _is_excused(self, key: int, other: int) -> bool:
        """A loss is free if the winner can gain nothing by it, or two friends would both sink."""
        rival = self._season.rival
        return rival(other, key).taken >= MOST_FROM_ONE and rival(key, other).taken < 0

    def _score(
        self, me: Entry, others: list[Entry], capped: dict[int, LimitReason]
    ) -> LimitReason | None:
        """A win and points go on the boards if any one opponent is still good for them."""
        if not _scores(me):
            return None
        key, day = me.player_key, self._day
        reasons: list[LimitReason] = []
        accounts: list[set[int]] = []
        for one in others:
            other, rival = one.player_key, self._season.rival(key, one.player_key)
            theirs = {other, NEWCOMERS} if self._is_new(other, rival) else {other}
            if other in capped and me.place <= one.place:
                reasons.append(capped[other])
            elif any(self._rival(key, k).scored_on(day) >= SCORING_GAMES_A_DAY for k in theirs):
                reasons.append("day")
            else:
                accounts.append(theirs)
        if not accounts:
            return reasons[0]
        charged = set[int]().union(*accounts)
        if any(NEWCOMERS not in theirs for theirs in accounts):
            charged.discard(NEWCOMERS)  # it would have counted without them
        for other in charged:
            rival = self._rival(key, other)
            self.rivals[key, other] = rival._replace(day=day, scored=rival.scored_on(day) + 1)
        return None

    def _rival(self, key: int, other: int) -> Rival:
        return self.rivals.get((key, other)) or self._season.rival(key, other)


def _scores(entry: Entry) -> bool:
    return entry.verdict == "win" or entry.points > 0
