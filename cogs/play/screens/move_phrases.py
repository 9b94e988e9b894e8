"""Each thing that a player can do in a turn, told of someone else and of the reader."""

from cogs.common.i18n import phrase

MOVE_PHRASES = {
    "played": (phrase("{name} played {cards}"), phrase("You played {cards}")),
    "played_wild": (
        phrase("{name} played {cards} and picked {suit}"),
        phrase("You played {cards} and picked {suit}"),
    ),
    "drew": (phrase("{name} drew {drawn}"), phrase("You drew {drawn}")),
    "drew_and_played": (
        phrase("{name} drew {drawn} and played {cards}"),
        phrase("You drew {drawn} and played {cards}"),
    ),
    "drew_and_played_wild": (
        phrase("{name} drew {drawn}, played {cards} and picked {suit}"),
        phrase("You drew {drawn}, played {cards} and picked {suit}"),
    ),
    "drew_and_passed": (
        phrase("{name} drew {drawn} and passed"),
        phrase("You drew {drawn} and passed"),
    ),
    "passed": (phrase("{name} passed"), phrase("You passed")),
    "named": (phrase("{name} picked {suit}"), phrase("You picked {suit}")),
    "paid": (
        phrase("{name} drew {drawn} for {cause}"),
        phrase("You drew {drawn} for {cause}"),
    ),
    "hit": (
        phrase("💥 {name} ate the whole stack: {drawn}"),
        phrase("💥 You ate the whole stack: {drawn}"),
    ),
    "buried": (
        phrase("🌋 {name} got buried under {drawn}!"),
        phrase("🌋 You got buried under {drawn}!"),
    ),
    "one_left": (phrase("🔔 one card left!"), phrase("🔔 one card left!")),
    "called": (phrase("{name} called “Last card!”"), phrase("You called “Last card!”")),
    "did_not_call": (
        phrase("{name} drew {drawn} for not calling “Last card!”"),
        phrase("You drew {drawn} for not calling “Last card!”"),
    ),
    "counted_down": (
        phrase("{name} counted down and drew {number}"),
        phrase("You counted down and drew {number}"),
    ),
    "skipped": (phrase("{name} was skipped"), phrase("You were skipped")),
    "skipped_by": (phrase("{name} was skipped by {cause}"), phrase("You were skipped by {cause}")),
    "reversed": (
        phrase("{name} lost a turn when {cause} reversed play"),
        phrase("You lost a turn when {cause} reversed play"),
    ),
}
