"""Presses on a hand, and the button that opens one."""

from contextlib import suppress

from cogs.delivery.hands import Hands
from cogs.delivery.reply import Reply
from cogs.rates import Rates
from cogs.screens.ids import QUESTION, Press
from cogs.screens.rules_text import rules_of_table
from engine.cards import Card
from engine.moves import Move, Play, parse_move
from model.refusals import Refusal, TableOver
from tables import play
from tables.live import LiveTable
from tables.service import Tables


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
    def __init__(self, tables: Tables, hands: Hands, rates: Rates) -> None:
        self._tables = tables
        self._hands = hands
        self._rates = rates

    async def move(self, reply: Reply, live: LiveTable, press: Press) -> None:
        user_id = reply.user_id
        try:
            move = parse_move(press.argument if press.verb in ("play", "suit") else press.verb)
        except ValueError:
            raise Refusal("unknown_button") from None
        _require_player(reply, live)
        with self._hands.about_to_answer(live, user_id):
            wild = _wild_awaiting_suit(live, user_id, press.step, move)
            if wild is None:
                with suppress(TableOver):
                    if await self._tables.change(live, play.make_move, user_id, press.step, move):
                        self._rates.pardon(user_id)
            await self._hands.redraw(reply, live, wild)

    async def refresh(self, reply: Reply, live: LiveTable, press: Press) -> None:
        _require_player(reply, live)
        await self._hands.redraw(reply, live)

    async def open_hand(self, reply: Reply, live: LiveTable, press: Press | None = None) -> None:
        """Send a fresh hand, giving the seat back first if the house was holding it."""
        require_seat(reply, live)
        was_asked = press and press.argument == QUESTION
        with self._hands.about_to_answer(live, reply.user_id):
            await self._tables.change(live, play.come_back, reply.user_id)
            await (self._hands.redraw if was_asked else self._hands.send_new)(reply, live)

    async def help(self, reply: Reply, live: LiveTable, press: Press | None = None) -> None:
        was_asked = press and press.argument == QUESTION
        await (reply.replace_or_tell if was_asked else reply.tell)(rules_of_table(live.table))


def _wild_awaiting_suit(live: LiveTable, user_id: int, step: int, move: Move) -> Card | None:
    if isinstance(move, Play) and move.suit is None:
        game = live.view(user_id).game
        if game and game.step == step and move.card in game.choices.need_suit:
            return move.card
    return None
