"""What a first game teaches, one line at a time, as each thing comes up."""

from cogs.common.i18n import say
from cogs.common.ui.card_words import effect_clause
from cogs.common.ui.faces import card_name, ranks_word
from cogs.common.ui.words import capital
from engine.events import Drew, Played
from engine.table.state import TableView
from engine.view import View

MAX_AT_ONCE = 2


class Lessons:
    """A line stays until the player's next move, and is not given again."""

    def __init__(self) -> None:
        # By topic: the player's last move when it was taught, the game's step, and the line.
        self._taught: dict[str, tuple[object, int, str]] = {}

    def for_now(self, view: TableView) -> list[str]:
        game = view.game
        if game is None:
            return []
        since = game.hand_number, view.moved_at
        shown = [one for one in self._taught.values() if one[0] == since]
        if len(shown) < MAX_AT_ONCE and all(step != game.step for _, step, _ in shown):
            for topic, line in _topics_met(view, game).items():
                if topic not in self._taught:
                    self._taught[topic] = since, game.step, line
                    break
        return [f"🎓 {line}" for when, _, line in self._taught.values() if when == since]


def _topics_met(view: TableView, game: View) -> dict[str, str]:
    """By topic, the most pressing first."""
    rules, recent = game.rules, game.log[view.moved_at or 0 :]
    topics = {
        "turn": say(
            "Press a bright card: one with the same suit (symbol) or rank (number or letter) as "
            "the big card. Run out of cards first to win."
        )
    }
    for event in recent:
        if isinstance(event, Drew) and (event.seat, event.cause) == (game.seat, "turn"):
            topics["draw"] = say(
                "None of your cards fitted, so you had to take one from the draw pile."
            )
    played = [event.card for event in recent if isinstance(event, Played)]
    for card in (*played[::-1], *game.choices.cards):
        if card.rank == rules.wild:
            line = say(
                "{ranks} are wild: one fits on any card, and whoever plays it picks the next suit.",
                ranks=ranks_word(card.rank),
            )
            topics.setdefault("wild", capital(line))
        elif effect := rules.effect_of(card):
            name, power = card_name(card), effect_clause(effect)
            line = say("The {card} has a power: {power}.", card=name, power=power)
            topics.setdefault(effect.name, capital(line))
    return topics
