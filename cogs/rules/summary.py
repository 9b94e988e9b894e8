"""What game a table plays, in a title and in a line."""

from cogs.common.i18n import say, say_as, say_n_as
from cogs.common.ui.card_words import powers_in_brief
from cogs.common.ui.faces import ranks_word
from cogs.common.ui.names import escaped
from cogs.common.ui.presets import preset_title
from cogs.common.ui.words import headed, in_a_row
from engine.cards import EIGHT
from engine.rules import MIN_SEATS, Rules, traits_of
from engine.table.config import TableConfig, differences

LONGEST_POWERS = 90  # letters, in the line


def game_title(config: TableConfig) -> str:
    game = preset_title(config.preset)
    if config.name:
        game = escaped(config.name)
    elif set(differences(config)) - {"target"}:
        game = say("{game} with changes", game=game)
    return say("{game} in teams", game=game) if config.rules.teams else game


def target_words(rules: Rules, seats: int | None) -> str:
    if seats is None and rules.per_opponent:
        return say("{target} for each opponent", target=rules.target)
    return str(rules.real_target(seats or MIN_SEATS))


def hands_words(rules: Rules, seats: int | None) -> str:
    if rules.hands == "round" and seats is None:
        return say_as('after "after"', "one hand for each player")
    count = rules.hand_count(seats or MIN_SEATS) or 0
    return say_n_as('after "after"', "{count} hand", "{count} hands", count)


def game_in_full(config: TableConfig, seats: int | None) -> str:
    """The title and the main rules, in one line. `seats` is None away from a table."""
    rules = config.rules
    target, hands = target_words(rules, seats), hands_words(rules, seats)
    goal = {
        "none": say("one hand"),
        "collect": say("first to {target}", target=target)
        if rules.has_target
        else say("most points after {hands}", hands=hands),
        "penalty": say("lowest total wins when someone reaches {target}", target=target)
        if rules.has_target
        else say("lowest total wins after {hands}", hands=hands),
        "countdown": say("count down from 8"),
    }[rules.scoring]
    draw = {"until_playable": say("draw until you can play"), "one": say("a draw ends your turn")}
    notes = [goal, draw.get(rules.draw, say("draw one when stuck"))]
    if rules.wild != EIGHT:
        notes.append(
            say("{ranks} wild", ranks=ranks_word(rules.wild)) if rules.wild else say("no wilds")
        )
    if powers := in_a_row(powers_in_brief(rules)):
        notes.append(powers if len(powers) <= LONGEST_POWERS else say("many cards with powers"))
    if rules.last_card:
        notes.append(say("call “Last card!”"))
    # A lobby lists changed options on their own lines, so these are named only if unchanged.
    more = {
        "stacking": say("draws stack") if traits_of(rules).answers else None,
        "sets": say("several of a rank at once") if rules.sets else None,
        "finish_on_power": say("finish on a plain card") if traits_of(rules).never_last else None,
        "packs": say("two decks") if seats and rules.pack_count(seats) > 1 else None,
    }
    notes += [note for option, note in more.items() if note and option not in differences(config)]
    return headed(game_title(config), in_a_row(notes))
