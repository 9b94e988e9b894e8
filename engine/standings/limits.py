"""Limits on the rating and wins that a player can gain from the same opponents.

The bot can't tell a second account from a friend, or a forgotten player from a new one, so it
caps what any opponent is worth instead.
"""

from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from math import fsum, inf
from typing import NamedTuple

from engine.standings.ratings import Rating, rate, rate_leaver
from engine.table.awards import LimitReason
from engine.table.results import Verdict

MOST_FROM_ONE = 75  # rating in a season, net
MOST_FROM_NEWCOMERS = 120
MOST_FROM_THE_FORGOTTEN = 120
SCORING_GAMES_A_DAY = 10
# Someone is a newcomer to a player until they have both of these behind them.
NEW_FOR_DAYS = 7
NEW_FOR_GAMES = 5  # rated, without that player

NEWCOMERS = 0  # a stand-in opponent key, for all newcomers together
_UNRATED = Rating()


class Entry(NamedTuple):
    player_key: int
    place: int
    verdict: Verdict
    points: int  # won, so never penalty points
    best_hand: int
    left: bool = False  # or lost by being away or removed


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
        self, entries: Sequence[Entry], day: int, forgotten: Set[int], *, played_out: bool
    ) -> dict[int, Award]:
        """Count one game. People for whom there is nothing to show are left out."""
        game = _Game(self, entries, day, forgotten, played_out)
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
        day: int,
        forgotten: Set[int],
        played_out: bool,
    ) -> None:
        self._season, self._entries, self._day = season, entries, day
        self._forgotten = forgotten
        self.people = [one for one in entries if one.verdict != "void"]
        self.rivals: dict[tuple[int, int], Rival] = {}  # the entries that this game changes
        verdicts = {one.verdict for one in self.people}
        self._decided = "win" in verdicts or (played_out and "played" not in verdicts)
        self._rated: dict[int, Rating] = {}
        if self._decided and len(self.people) > 1:
            keys = [one.player_key for one in self.people]
            rated = rate([*map(season.rating, keys)], [one.place for one in self.people])
            self._rated = dict(zip(keys, rated, strict=True))

    def award(self, me: Entry) -> Award | None:
        key, before = me.player_key, self._season.rating(me.player_key)
        others = [one for one in self.people if one is not me]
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
        return rate_leaver(self._season.rating(me.player_key), others or [_UNRATED])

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
        rivals = self._season.rivals[key].items()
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
        share = change / len(keys)
        for other in keys:
            if other not in dropped:
                rival = self._rival(key, other)
                self.rivals[key, other] = rival._replace(taken=rival.taken + share)
        for other in (one.player_key for one in self._entries if one is not me):
            rival = self._rival(other, key)
            self.rivals[other, key] = rival._replace(games=rival.games + 1)
        since = before.since if before.games else self._day
        return full._replace(mu=full.mu - share * len(dropped), since=since), reason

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
