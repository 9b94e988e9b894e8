"""Presses on a hand, and the button that opens one."""

from contextlib import suppress

from cogs.delivery.hands import Hands
from cogs.delivery.reply import Reply
from cogs.rates import Rates
from cogs.screens.choosing import PartialPlay
from cogs.screens.hand import hint_in
from cogs.screens.how_to_play import rules_of_table
from cogs.screens.ids import QUESTION, ButtonId
from engine.cards import Suit, parse_suit
from engine.moves import Move, Play, parse_move
from engine.refusals import Refusal, TableOver
from engine.table import play
from engine.view import NO_CHOICES, Choices
from services.live import LiveTable
from services.tables import Tables


def require_seat(reply: Reply, live: LiveTable) -> None:
    if live.table.phase == "over":
        raise TableOver
    if live.table.seat_of(reply.user_id) is None:
        raise Refusal("no_seat")


def _require_player(reply: Reply, live: LiveTable) -> None:
    """A player's own hand is redrawn even after the end, since it then shows the result."""
    if live.table.seat_of(reply.user_id) is None:
        require_seat(reply, live)


class Playing:
    def __init__(self, tables: Tables, hands: Hands, rates: Rates, contact: str | None) -> None:
        self._contact = contact
        self._tables = tables
        self._hands = hands
        self._rates = rates

    async def move(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        """A press on a card, a suit, Draw or Pass. Some only lead to the rest of the choice."""
        _require_player(reply, live)
        self._tables.require_not_banned(reply.home, reply.user_id)  # a bar leaves a daily open
        user_id, game = reply.user_id, live.view(reply.user_id).game
        try:
            step = next_step(
                press, game.choices if game and game.step == press.step else NO_CHOICES
            )
        except ValueError:
            raise Refusal("unknown_button") from None
        if isinstance(step, PartialPlay):
            step = step._replace(hint=hint_in(self._hands.overlay(live, user_id)))
        with self._hands.about_to_answer(live, user_id):
            if isinstance(step, Move):
                with suppress(TableOver):
                    if await self._tables.change(live, play.make_move, user_id, press.step, step):
                        self._rates.pardon(user_id)
            await self._hands.redraw(reply, live, None if isinstance(step, Move) else step)

    async def call(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        _require_player(reply, live)
        with self._hands.about_to_answer(live, reply.user_id):
            with suppress(TableOver):
                await self._tables.change(live, play.call_last_card, reply.user_id, press.step)
            await self._hands.redraw(reply, live, self._hands.overlay(live, reply.user_id))

    async def refresh(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        _require_player(reply, live)
        await self._hands.redraw(reply, live)

    async def open_hand(self, reply: Reply, live: LiveTable, press: ButtonId | None = None) -> None:
        """Send a fresh hand, giving the seat back first if the house was holding it."""
        require_seat(reply, live)
        self._tables.require_not_banned(reply.home, reply.user_id)
        was_asked = press and press.argument == QUESTION
        with self._hands.about_to_answer(live, reply.user_id):
            await self._tables.change(live, play.come_back, reply.user_id)
            await (self._hands.redraw if was_asked else self._hands.send_new)(reply, live)

    async def help(self, reply: Reply, live: LiveTable, press: ButtonId | None = None) -> None:
        was_asked = press and press.argument == QUESTION
        await (reply.replace_or_tell if was_asked else reply.tell)(
            rules_of_table(live.view(), self._hands.emojis.faces_for(reply.user_id), self._contact)
        )


def next_step(press: ButtonId, choices: Choices) -> Move | PartialPlay | Suit | None:
    """The move that a press makes, or else what is chosen so far. None if it is out of date."""
    if press.verb == "group":
        suit = parse_suit(press.argument)
        return suit if choices.cards else None
    move = parse_move(press.verb if press.verb in ("draw", "pass") else press.argument)
    if not isinstance(move, Play) or move.suit is not None:
        return move
    if not choices.may_lay(move.cards):
        return None
    if press.verb == "add" or (press.verb == "play" and choices.followers(move.cards)):
        return PartialPlay(move.cards)
    return PartialPlay(move.cards, is_complete=True) if choices.names_suit(move.cards) else move
