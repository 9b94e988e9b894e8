"""The rules in plain words, generated from the options."""

from cogs.screens.faces import a_rank
from cogs.screens.parts import BLURPLE, Screen, lines, row, small
from cogs.screens.privacy import privacy_button
from engine.rules import MIN_SEATS, Rules
from model.table import Table
from model.terms import Terms, differences

_WHERE_TO_PLAY = (
    "Open a table with `/eights start`. `/eights challenge` plays Duel unless you say, where you "
    "draw until a card fits."
)
_FINGERPRINT = "The table's fingerprint shows that every shuffle was fixed before the first move."
_VALUES = "An eight is worth 50, a ten or picture 10, an ace 1, the rest their number."
_DAILY = (
    "Each deal ends when someone goes out or nobody can play. Your margin is the value of the "
    "expert's cards less that of yours, and the widest total margin tops the board."
)
_DRAWING = {
    "until_playable": "If nothing fits, draw until a card does, and play it.",
    "one": "If nothing fits, draw one card. That ends your turn.",
    "one_may_play": "If nothing fits, draw one card. If it fits you may play it, or keep it.",
}


def title(terms: Terms) -> str:
    changed = set(differences(terms)) - {"target"}
    return terms.preset.capitalize() + (" with house rules" if changed else "")


def _target(rules: Rules, seats: int | None) -> str:
    if seats is None and rules.per_opponent:
        return f"{rules.target} for each opponent"
    return str(rules.real_target(seats or MIN_SEATS))


def in_a_line(terms: Terms, seats: int | None) -> str:
    """`seats` is None away from a table."""
    rules = terms.rules
    goal = {
        "none": "one hand",
        "collect": f"first to {_target(rules, seats)}",
        "penalty": f"lowest total wins at {_target(rules, seats)}",
        "countdown": "count down from 8",
    }[rules.scoring]
    draw = {"until_playable": "draw until you can play", "one": "a draw ends your turn"}
    powers = {"draws two": rules.draw_two, "skips": rules.skip, "reverses": rules.reverse}
    notes = [f"{a_rank(rank)} {power}" for power, rank in powers.items() if rank]
    return f"{title(terms)}: {', '.join([goal, draw.get(rules.draw, 'draw one'), *notes])}"


def how_to_play(terms: Terms, seats: int | None, *, daily: bool = False) -> Screen:
    rules = terms.rules
    return Screen(
        f"### How to play: {'the daily' if daily else title(terms)}",
        _section("Your turn", _turn(rules)),
        _section("Powers", _powers(rules)),
        _section("Winning", [_DAILY, _VALUES] if daily else _winning(rules, seats)),
        _section("Tips", _tips(rules)),
        small(_WHERE_TO_PLAY if seats is None else _FINGERPRINT),
        row(privacy_button()),
        accent=BLURPLE,
    )


def rules_of_table(table: Table) -> Screen:
    return how_to_play(table.terms, table.seats_to_deal, daily=table.daily_day is not None)


def _section(heading: str, points: list[str]) -> str | None:
    return lines(f"**{heading}**", *(f"- {point}" for point in points)) if points else None


def _turn(rules: Rules) -> list[str]:
    wild = "The rank of your counter is wild for you" if rules.scoring == "countdown" else None
    points = [
        "Play a card that matches the top card's suit or rank. Only those get a button.",
        f"{wild or 'Eights are wild'}: play one on anything and name the next suit.",
        _DRAWING[rules.draw],
        "You may draw even when a card fits." if rules.free_draw else "If you can play, you must.",
    ]
    if rules.auto_draw:
        points.append("When you have no choice, the table makes the move for you.")
    if rules.starter == "dealer_names":
        points.append("If the first card turned up is an eight, the dealer names the suit.")
    stuck = "pass" if rules.dead_end == "block" else "end the hand as a draw"
    refill = "the discards are reshuffled" if rules.reshuffle else "it is not refilled"
    return [*points, f"When the stock runs out {refill}. With no play and no draw, you {stuck}."]


def _powers(rules: Rules) -> list[str]:
    points = []
    if rules.draw_two:
        card = a_rank(rules.draw_two)
        answer = f", unless they add {card} and pass the total on" if rules.stacking else ""
        points.append(f"After {card} the next player draws two and loses the turn{answer}.")
    if rules.skip:
        points.append(f"After {a_rank(rules.skip)} the next player is skipped.")
    if rules.reverse:
        points.append(f"After {a_rank(rules.reverse)} play turns round; with two seats it skips.")
    return points


def _winning(rules: Rules, seats: int | None) -> list[str]:
    if rules.scoring == "countdown":
        return [
            "Your counter starts at 8. Each time you empty your hand it drops by one, and you "
            "draw that many new cards.",
            "Empty your hand at counter 1, when aces are wild, and you win.",
        ]
    target = _target(rules, seats)
    aim, blocked = {
        "none": ("The first to play their last card wins.", "wins"),
        "collect": (
            f"Play your last card to score all the cards the others hold. First to {target} wins.",
            "scores the difference from each other hand",
        ),
        "penalty": (
            "When someone plays their last card, the others add up the cards they hold. "
            f"Once a total reaches {target}, the lowest total wins.",
            "adds nothing",
        ),
    }[rules.scoring]
    points = [aim, _VALUES]
    if rules.dead_end == "block":
        points.append(f"If nobody can play or draw, the lowest hand {blocked}.")
    return points


def _tips(rules: Rules) -> list[str]:
    if rules.has_target:
        last = "When someone is down to a card or two, shed your eights: each costs 50."
    else:
        last = "Keep a wild for your last card, because it always fits."
    return [
        "Steer play to the suit you hold most of, and save wilds for when you are stuck.",
        "Watch which suit makes the others draw, and go back to it.",
        last,
    ]
