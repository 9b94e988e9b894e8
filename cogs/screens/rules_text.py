"""What game a table plays, in a title and in a line."""

from cogs.screens.card_words import PRESET_TITLES, powers_in_brief
from cogs.screens.faces import ranks_word
from cogs.screens.names import escaped
from cogs.screens.words import counted
from engine.cards import EIGHT
from engine.rules import MIN_SEATS, Rules, traits_of
from model.terms import Terms, differences

LONGEST_POWERS = 90  # letters, in the line


def title(terms: Terms) -> str:
    if terms.name:
        return escaped(terms.name)
    changed = set(differences(terms)) - {"target"}
    return PRESET_TITLES[terms.preset] + (" with changes" if changed else "")


def target_words(rules: Rules, seats: int | None) -> str:
    if seats is None and rules.per_opponent:
        return f"{rules.target} for each opponent"
    return str(rules.real_target(seats or MIN_SEATS))


def hands_words(rules: Rules, seats: int | None) -> str:
    if rules.hands == "round" and seats is None:
        return "one hand for each player"
    return counted(rules.hand_count(seats or MIN_SEATS) or 0, "hand")


def in_a_line(terms: Terms, seats: int | None) -> str:
    """`seats` is None away from a table."""
    rules = terms.rules
    target, hands = target_words(rules, seats), hands_words(rules, seats)
    goal = {
        "none": "one hand",
        "collect": f"first to {target}" if rules.has_target else f"most points after {hands}",
        "penalty": "lowest total wins "
        + (f"once one reaches {target}" if rules.has_target else f"after {hands}"),
        "countdown": "count down from 8",
    }[rules.scoring]
    draw = {"until_playable": "draw until you can play", "one": "a draw ends your turn"}
    notes = [goal, draw.get(rules.draw, "draw one when stuck")]
    if rules.wild != EIGHT:
        notes.append(f"{ranks_word(rules.wild)} wild" if rules.wild else "no wilds")
    if powers := ", ".join(powers_in_brief(rules)):
        notes.append(powers if len(powers) <= LONGEST_POWERS else "many cards with powers")
    if rules.last_card:
        notes.append("call “Last card!”")
    return f"{title(terms)}: {', '.join(notes)}"


def in_full(terms: Terms, seats: int | None) -> str:
    """Before the deal there is room for more. What differs from the preset is listed apart."""
    rules, changed = terms.rules, differences(terms)
    more = {
        "stacking": "draws stack" if traits_of(rules).answers else None,
        "sets": "several of a rank at once" if rules.sets else None,
        "finish_on_power": "finish on a plain card" if traits_of(rules).never_last else None,
        "packs": "two packs" if seats and rules.pack_count(seats) > 1 else None,
    }
    notes = [note for option, note in more.items() if note and option not in changed]
    return ", ".join([in_a_line(terms, seats), *notes])
