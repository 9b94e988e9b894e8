"""The options of the game, and the presets that name sets of them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from engine.cards import EIGHT, FACES, JOKER, PACK, Card, Cards, mask, rank_name
from engine.options import ON_OR_OFF, PowerValues, RankValues, RulesError, Values, as_text
from engine.powers import CARD_CHOICES, Effect, Powers, effects_by_card, in_order_of_choice

MIN_SEATS = 2
MAX_SEATS = 10
MIN_TARGET = 10
MAX_TARGET = 1000
SMALLEST_STOCK = 10
FEWEST_IN_TEAMS = 4

T = TypeVar("T")

Subject = Literal["pack", "wilds", "powers", "drawing", "ending"]
DrawRule = Literal["until_playable", "one", "one_may_play"]
Starter = Literal["bury", "dealer_names"]
DeadEnd = Literal["block", "drawn"]
Scoring = Literal["none", "collect", "penalty", "countdown"]

# The options that give one rank a power, and the effect that each stands for in `powers`.
RANK_POWERS = {"draw_two": "draw2", "skip": "skip", "reverse": "reverse"}
NOT_IN_COUNTDOWN = ("pack_size", "hand_size", "wild", "finish_on_power")
_LEFT_OUT = {52: range(0), 36: range(2, 6), 32: range(2, 7)}  # ranks left out, by pack size

Conflict = Literal[
    "countdown_needs_reshuffle",
    "countdown_needs_packs",
    "countdown_is_fixed",
    "two_powers",
    "power_on_the_wild",
    "wild_not_in_pack",
    "power_not_in_pack",
    "stock_too_small",
    "teams_need_even_seats",
    "teams_in_countdown",
]


class Contradiction(RulesError):
    """Options that can't be combined. The message is English; screens translate `conflict`."""

    def __init__(self, conflict: Conflict, message: str, **values: object) -> None:
        super().__init__(message.format_map(values))
        self.conflict = conflict
        self.values = values


@dataclass(frozen=True, slots=True)
class Option:
    subject: Subject | None  # the page of the lobby's options that offers it
    values: Values
    applies: Callable[["Rules"], object]  # false if the other options leave it without effect


def option(
    default: T,
    subject: Subject | None,
    values: Values = ON_OR_OFF,
    applies: Callable[["Rules"], object] = lambda rules: True,
) -> T:
    """Declare a field of `Rules`."""
    return field(default=default, metadata={"option": Option(subject, values, applies)})


def _outside_countdown(rules: "Rules") -> bool:
    return rules.scoring != "countdown"


def _has_wilds(rules: "Rules") -> bool:
    return rules.wild is not None


def _has_special_cards(rules: "Rules") -> bool:
    return _outside_countdown(rules) and bool(traits_of(rules).special)


def _has_draw_cards(rules: "Rules") -> bool:
    return any(effect and effect.draw for effect in traits_of(rules).effects)


@dataclass(frozen=True, slots=True)
class Rules:
    """Each field declares an option: its default, subject and values, and when it applies.

    A default never changes, as stored games and records that lack an option get it.
    """

    draw: DrawRule = option("one_may_play", "drawing", Values(*get_args(DrawRule)))
    free_draw: bool = option(False, "drawing")
    reshuffle: bool = option(False, "drawing")
    packs: Literal[1, 2, "auto"] = option("auto", "pack", Values("auto", 1, 2))
    starter: Starter = option("bury", "wilds", Values(*get_args(Starter)), _has_wilds)
    dead_end: DeadEnd = option("block", "drawing", Values(*get_args(DeadEnd)))
    scoring: Scoring = option("collect", "ending", Values(*get_args(Scoring)))
    target: int = option(
        100,
        "ending",
        Values(*range(MIN_TARGET, MAX_TARGET + 1), offered=range(50, 251, 50)),
        lambda rules: rules.has_target,
    )
    per_opponent: bool = option(False, "ending", applies=lambda rules: rules.has_target)
    draw_two: int | None = option(None, None, RankValues())
    skip: int | None = option(None, None, RankValues())
    reverse: int | None = option(None, None, RankValues())
    stacking: bool = option(False, "powers", applies=_has_draw_cards)
    auto_draw: bool = option(False, "drawing")
    pack_size: int = option(52, "pack", Values(*_LEFT_OUT), _outside_countdown)
    jokers: int = option(0, "pack", Values(0, 2))
    hand_size: int | Literal["auto"] = option(
        "auto", "pack", Values("auto", *range(3, 11)), _outside_countdown
    )
    wild: int | None = option(EIGHT, "wilds", RankValues(), _outside_countdown)
    wild_value: int = option(
        50,
        "wilds",
        Values(*range(1, 51), offered=(10, 15, 20, 25, 30, 40, 50)),
        lambda rules: _has_wilds(rules) and _outside_countdown(rules),
    )
    wild_on_wild: bool = option(True, "wilds", applies=_has_wilds)
    wild_names: bool = option(True, "wilds", applies=_has_wilds)
    powers: Powers = option((), None, PowerValues())
    mixed_stacking: bool = option(False, "powers", applies=lambda rules: rules.can_mix_answers)
    play_after_penalty: bool = option(False, "powers", applies=_has_draw_cards)
    sets: bool = option(False, "powers")
    last_card: int = option(0, "ending", Values(*range(6)))
    finish_on_power: bool = option(True, "ending", applies=_has_special_cards)
    hands: int | Literal["round"] | None = option(
        None, "ending", Values(None, "round", *range(1, 21)), lambda rules: rules.is_scored
    )
    teams: bool = option(False, None)

    @property
    def is_scored(self) -> bool:
        """Whether points are added up from hand to hand."""
        return self.scoring in ("collect", "penalty")

    @property
    def has_target(self) -> bool:
        """Whether hands are played until a total is reached."""
        return self.is_scored and self.hands is None

    @property
    def all_powers(self) -> Powers:
        """`powers`, with those that `draw_two`, `skip` and `reverse` give."""
        ranks = {effect: getattr(self, name) for name, effect in RANK_POWERS.items()}
        by_rank = {rank_name(rank): effect for effect, rank in ranks.items() if rank}
        return in_order_of_choice(by_rank | dict(self.powers))

    @property
    def can_mix_answers(self) -> bool:
        answers = traits_of(self).answers
        return len({card.rank for card in FACES if answers & card.bit}) > 1

    @property
    def pack(self) -> Cards:
        """One pack, in the order that it is shuffled from."""
        left_out = _LEFT_OUT[self.pack_size]
        return (*(card for card in PACK if card.rank not in left_out), *[JOKER] * self.jokers)

    def effect_of(self, card: Card) -> Effect | None:
        return traits_of(self).effects[card.index]

    def points(self, cards: Iterable[Card]) -> int:
        values = traits_of(self).values
        return sum(values[card.index] for card in cards)

    def side_of(self, seat: int) -> int:
        """The same for partners, and different for opponents. The teams are 0 and 1."""
        return seat % 2 if self.teams else seat

    def real_target(self, seats: int) -> int:
        opponents = seats // 2 if self.teams else seats - 1
        return self.target * opponents if self.per_opponent else self.target

    def hand_count(self, seats: int) -> int | None:
        """How many hands the game has, or None if it is played to a target."""
        if not self.is_scored:
            return 1
        return seats if self.hands == "round" else self.hands

    def cards_dealt(self, seats: int) -> int:
        if self.hand_size != "auto":
            return self.hand_size
        if self.scoring == "countdown":
            return 8
        return 7 if seats == 2 else 5

    def pack_count(self, seats: int) -> int:
        if self.packs != "auto":
            return self.packs
        is_crowded = seats >= (5 if self.scoring == "countdown" else 6)
        return 2 if is_crowded or self._stock(seats, 1) < SMALLEST_STOCK else 1

    def _stock(self, seats: int, packs: int) -> int:
        return packs * (self.pack_size + self.jokers) - seats * self.cards_dealt(seats) - 1

    def check(self, seats: int) -> None:
        """Raise `RulesError` unless these rules can be played by this many."""
        if not MIN_SEATS <= seats <= MAX_SEATS:
            raise RulesError(f"A game needs {MIN_SEATS} to {MAX_SEATS} seats, not {seats}.")
        if self.teams:
            self._check_teams(seats)
        if self.scoring == "countdown":
            self._check_countdown(seats)
        self._check_special_cards()
        if self._stock(seats, self.pack_count(seats)) < SMALLEST_STOCK:
            raise Contradiction(
                "stock_too_small",
                "Dealing {each} cards to {seats} seats leaves a stock of under {least}.",
                each=self.cards_dealt(seats),
                seats=seats,
                least=SMALLEST_STOCK,
            )

    def _check_teams(self, seats: int) -> None:
        if self.scoring == "countdown":
            raise Contradiction("teams_in_countdown", "Countdown can't be played in teams.")
        if seats < FEWEST_IN_TEAMS or seats % 2:
            why = "Teams need 4, 6, 8 or 10 seats, not {seats}."
            raise Contradiction("teams_need_even_seats", why, seats=seats)

    def _check_countdown(self, seats: int) -> None:
        if not self.reshuffle:
            why = "Countdown needs reshuffling, or the stock would soon run out."
            raise Contradiction("countdown_needs_reshuffle", why)
        if self.packs == 1 and seats > 4:
            why = "Countdown needs two packs at more than four seats."
            raise Contradiction("countdown_needs_packs", why)
        for name in NOT_IN_COUNTDOWN:
            if getattr(self, name) != getattr(Rules(), name):
                why = "Countdown can't be played with {option} changed."
                raise Contradiction("countdown_is_fixed", why, option=name)

    def _check_special_cards(self) -> None:
        ranks = [rank for name in RANK_POWERS if (rank := getattr(self, name))]
        mapped = [CARD_CHOICES[choice][0].rank for choice, _ in self.powers]
        for rank in ranks:
            if ranks.count(rank) > 1 or rank in mapped:
                why = "The rank {rank} can't have two powers."
                raise Contradiction("two_powers", why, rank=rank_name(rank))
            if rank == self.wild:
                why = "draw_two, skip and reverse can't be the wild rank, {rank}; use powers."
                raise Contradiction("power_on_the_wild", why, rank=rank_name(rank))
        in_pack = {card.rank for card in self.pack}
        if self.wild and self.wild not in in_pack:
            why = "The wild rank, {rank}, is not in the pack."
            raise Contradiction("wild_not_in_pack", why, rank=rank_name(self.wild))
        for rank in (*ranks, *mapped):
            if rank not in in_pack:
                why = "The rank {rank} has a power, but is not in the pack."
                raise Contradiction("power_not_in_pack", why, rank=rank_name(rank))

    def as_json(self) -> dict[str, object]:
        """Every option, as a game record writes it."""
        return {name: one.values.written(getattr(self, name)) for name, one in OPTIONS.items()}

    def changed(self, options: Mapping[str, object]) -> "Rules":
        """These rules with some options changed, each given as text or as its JSON value."""
        values: dict[str, Any] = {name: _parse(name, value) for name, value in options.items()}
        return replace(self, **values)

    def with_powers(self, powers: Mapping[str, str]) -> "Rules":
        """These rules with only these powers. If possible, it uses the `RANK_POWERS` options."""
        names = {effect: name for name, effect in RANK_POWERS.items()}
        plain_ranks = {rank_name(card.rank) for card in PACK if card.rank != self.wild}
        by_rank = {
            names.get(effect): rank for rank, effect in powers.items() if rank in plain_ranks
        }
        none: dict[str, object] = dict.fromkeys([*RANK_POWERS, "powers"])
        said = {name: rank for name, rank in by_rank.items() if name}
        return self.changed(none | (said if len(said) == len(powers) else {"powers": dict(powers)}))


OPTIONS: Mapping[str, Option] = {one.name: one.metadata["option"] for one in fields(Rules)}
# A basic game changes only these options. Record format 1 and the expert's move networks know no
# others, and format 1 writes them in this order, so this list never changes.
BASIC_OPTIONS = (
    *("draw", "free_draw", "reshuffle", "packs", "starter", "dead_end", "scoring", "target"),
    *("per_opponent", "draw_two", "skip", "reverse", "stacking", "auto_draw"),
)
BASIC_MAX_SEATS = 7


def _parse(name: str, value: object) -> object:
    if name not in OPTIONS:
        raise RulesError(f"There is no option {name!r}. The options are {', '.join(OPTIONS)}.")
    text = as_text(value).strip()
    try:
        return OPTIONS[name].values.read(text.lstrip("0") or text if text.isdecimal() else text)
    except RulesError as error:
        raise RulesError(f"{name} {error}") from None


def is_basic_game(rules: Rules, seats: int) -> bool:
    """Whether it has at most seven seats, and changes no option outside `BASIC_OPTIONS`."""
    basic = Rules(**{name: getattr(rules, name) for name in BASIC_OPTIONS})
    return seats <= BASIC_MAX_SEATS and rules == basic


class Traits(NamedTuple):
    """What each card does under some rules: tuples by card index, and masks of faces."""

    effects: tuple[Effect | None, ...]
    values: tuple[int, ...]
    special: int  # wilds, jokers and cards with a power
    never_last: int  # may not be played as the last card
    answers: int  # may be stacked on cards owed, if the rank allows
    cancels: int  # clear the cards owed


@lru_cache(maxsize=1024)
def traits_of(rules: Rules) -> Traits:
    effects = effects_by_card(rules.all_powers)
    special = mask(c for c in rules.pack if c in effects or c.rank in (rules.wild, JOKER.rank))
    plain_values = (EIGHT if card.rank == EIGHT else card.value for card in FACES)
    return Traits(
        effects=tuple(map(effects.get, FACES)),
        values=tuple(
            rules.wild_value if card.rank == rules.wild else value
            for card, value in zip(FACES, plain_values, strict=True)
        ),
        special=special,
        never_last=0 if rules.finish_on_power else special,
        answers=mask(card for card, one in effects.items() if one.answers and rules.stacking),
        cancels=mask(card for card, one in effects.items() if one.cancels),
    )


@dataclass(frozen=True, slots=True)
class Preset:
    rules: Rules
    max_seats: int = MAX_SEATS


def _family(**options: object) -> Rules:
    return Rules(reshuffle=True, scoring="none", stacking=True).changed(options)


PRESETS: Mapping[str, Preset] = {
    "party": Preset(_family(hand_size=7, draw="one", powers="2:draw2,Q:skip,A:reverse")),
    "duel": Preset(
        Rules(draw="until_playable", starter="dealer_names", auto_draw=True),
        max_seats=2,
    ),
    "standard": Preset(Rules(reshuffle=True)),
    "classic": Preset(
        Rules(draw="until_playable", per_opponent=True, auto_draw=True),
    ),
    "quick": Preset(
        Rules(draw="one", scoring="none", reshuffle=True, dead_end="drawn"),
    ),
    "casual": Preset(Rules(scoring="none", reshuffle=True)),
    "penalty": Preset(
        Rules(scoring="penalty", reshuffle=True, free_draw=True),
    ),
    "action": Preset(
        Rules(reshuffle=True, draw_two=2, skip=12, reverse=1, stacking=True),
    ),
    "countdown": Preset(
        Rules(scoring="countdown", reshuffle=True),
    ),
    "mau_mau": Preset(
        _family(
            pack_size=32,
            hand_size=5,
            wild="J",
            wild_value=20,
            wild_on_wild=False,
            powers="7:draw2,8:skip",
            last_card=2,
        ),
    ),
    "switch": Preset(
        _family(
            hand_size=7,
            wild="A",
            draw="one",
            powers="2:draw2,8:skip,K:reverse,blackJ:draw5,redJ:cancel",
            mixed_stacking=True,
            sets=True,
            last_card=1,
            finish_on_power=False,
        ),
    ),
    "pesten": Preset(
        _family(
            jokers=2,
            hand_size=7,
            wild="J",
            powers="2:draw2,JK:draw5,7:again,8:skip,A:reverse",
            mixed_stacking=True,
            play_after_penalty=True,
            last_card=2,
            finish_on_power=False,
        ),
    ),
    "huit_americain": Preset(
        _family(
            jokers=2, hand_size=8, powers="2:draw2,JK:draw5,7:skip,10:again,J:reverse", last_card=2
        ),
    ),
    "rockaway": Preset(
        Rules().changed(
            {
                "hand_size": 7,
                "wild": "A",
                "wild_value": 15,
                "wild_names": False,
                "draw": "until_playable",
                "auto_draw": True,
                "scoring": "penalty",
                "hands": "round",
            }
        ),
    ),
}
