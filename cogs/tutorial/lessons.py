"""What a first game teaches, one line at a time, as each thing comes up."""

from cogs.common.i18n import say
from cogs.common.ui.faces import ranks_word
from cogs.common.ui.words import capital
from engine.events import Drew, Played
from engine.powers import Effect
from engine.table.state import TableView
from engine.view import View

MAX_AT_ONCE = 2
# These explain what is happening to the learner right now, so they don't wait for room.
URGENT = ("stack", "draw")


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
        if all(step != game.step for _, step, _ in shown):
            for topic, line in _topics_met(view, game).items():
                if topic not in self._taught and (len(shown) < MAX_AT_ONCE or topic in URGENT):
                    self._taught[topic] = since, game.step, line
                    break
        return [f"🎓 {line}" for when, _, line in self._taught.values() if when == since]


def _topics_met(view: TableView, game: View) -> dict[str, str]:
    """By topic, the most pressing first.

    A card's line comes up whoever plays or holds it, so it states the rule and never says "you".
    Each must fit in two rows on a phone.
    """
    rules, recent = game.rules, game.log[view.moved_at or 0 :]
    topics = {
        "turn": say(
            "Match the big card's suit or rank with a bright card. First out of cards wins!"
        )
    }
    if game.owed and game.choices.cards and (answer := rules.effect_of(game.choices.cards[0])):
        topics["stack"] = say(
            "Stack it! Play your own +{number} and the bot faces +{total}.",
            number=answer.draw,
            total=game.owed + answer.draw,
        )
    if any(
        isinstance(one, Drew) and (one.seat, one.cause) == (game.seat, "turn") for one in recent
    ):
        topics["draw"] = (
            say("Nothing to play? You draw one card, and that ends your turn.")
            if rules.draw == "one"
            else say("Nothing to play? You draw one card. If it fits, you can play it.")
        )
    played = [event.card for event in recent if isinstance(event, Played)]
    for card in (*played[::-1], *game.choices.cards):
        ranks = ranks_word(card.rank)
        if card.rank == rules.wild:
            line = say("{ranks} are wild! Whoever plays one picks the next suit.", ranks=ranks)
            topics.setdefault("wild", capital(line))
        elif (effect := rules.effect_of(card)) and (power := _power_line(effect, ranks)):
            topics.setdefault(effect.name, capital(power))
    return topics


def _power_line(effect: Effect, ranks: str) -> str | None:
    """For the powers that a lesson has: each belongs to a whole rank, and draws stack."""
    if effect.draw:
        return say(
            "{ranks} are +{number}! The next player stacks another, or draws and misses a turn.",
            ranks=ranks,
            number=effect.draw,
        )
    if effect.skips:
        return say(
            "{ranks} skip a player. With two players, whoever plays one goes again.", ranks=ranks
        )
    if effect.reverses:
        return say(
            "{ranks} reverse play. With two players, whoever plays one goes again.", ranks=ranks
        )
    return None
