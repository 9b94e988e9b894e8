"""The rules in plain words, generated from the options."""

from cogs.screens.faces import a_rank, rank_word
from cogs.screens.parts import BLURPLE, Screen, lines, small
from engine.rules import PRESETS, Rules

_DRAWING = {
    "until_playable": "If nothing fits, draw until a card does, and play it.",
    "one": "If nothing fits, draw one card. That ends your turn.",
    "one_may_play": "If nothing fits, draw one card. If it fits you may play it, or keep it.",
}


def title(preset: str, rules: Rules) -> str:
    usual = PRESETS[preset].rules.changed({"target": rules.target})
    return preset.capitalize() + ("" if rules == usual else " with house rules")


def goal(rules: Rules, seats: int) -> str:
    target = rules.real_target(seats)
    return {
        "none": "one hand",
        "collect": f"first to {target}",
        "penalty": f"lowest total wins at {target}",
        "countdown": "count down from 8",
    }[rules.scoring]


def in_a_line(preset: str, rules: Rules, seats: int) -> str:
    draw = {"until_playable": "draw until you can play", "one": "a draw ends your turn"}
    notes = [goal(rules, seats), draw.get(rules.draw, "draw one")]
    powers = {"+2": rules.draw_two, "skips": rules.skip, "reverses": rules.reverse}
    notes += [f"{rank_word(rank)} {power}" for power, rank in powers.items() if rank]
    return f"{title(preset, rules)}: {', '.join(notes)}"


def how_to_play(preset: str, rules: Rules, seats: int | None) -> Screen:
    """`seats` is None away from a table."""
    return Screen(
        f"### How to play: {title(preset, rules)}",
        _section("Your turn", _turn(rules)),
        _section("Powers", _powers(rules)),
        _section("Winning", _winning(rules, seats)),
        _section("Tips", _tips(rules)),
        small("Play with `/eights start` or `/eights challenge`.") if seats is None else None,
        accent=BLURPLE,
    )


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
    if seats is None and rules.per_opponent:
        target = f"{rules.target} for each opponent"
    else:
        target = str(rules.real_target(seats or 2))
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
    points = [aim, "An eight is worth 50, a ten or picture 10, an ace 1, the rest their number."]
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
