"""The demo's guests, who join games, play and react through the same buttons as a person."""

import time
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from simcord.backend import Backend
from simcord.backend.models import Message

from cli.demo.simcord_internals import custom_ids, send_interaction
from cogs.common.ids import ButtonId, parse_button_id
from services.live import LiveTable

# With one person, they make three tables of four and a final.
GUESTS = ("Hare", "Wren", "Lynx", "Mole", "Newt", "Crow", "Deer", "Seal", "Toad", "Moth", "Vole")
THINKING_SECONDS = 1.0
FULL_TABLE = 4
SECONDS_BETWEEN_ARRIVALS = 3.0
SECONDS_BEFORE_OTHERS_TRY = 10.0  # if a person is still searching, as they may avoid the first
CANCEL_SEARCH = ButtonId("unsearch")
REACTING = 0.1  # the chance that someone at a table reacts, in each moment of thought
# A guest presses a random button from the first of these groups that is on offer.
PREFERRED_VERBS = (("call",), ("play", "suit", "lay"), ("add", "group"), ("draw", "pass"))


def _buttons(message: Message) -> list[ButtonId]:
    return [button for text in custom_ids(message) if (button := parse_button_id(text))]


class Guests:
    def __init__(
        self,
        backend: Backend,
        channel_id: int,
        user_ids: Sequence[int],
        find_table: Callable[[int], LiveTable | None],
        with_strangers: Callable[[int], LiveTable | None],
    ) -> None:
        self._with_strangers = with_strangers  # by user
        self._find_table = find_table
        self._arrivals: dict[int, float] = {}  # by table, when its next guest comes
        self._backend = backend
        self._channel_id = channel_id
        self._user_ids = user_ids
        self._random = Random()
        self._done: set[tuple[int, str, int]] = set()  # user, verb, and message or tournament
        self._next_at = 0.0
        self._searches: dict[int, float] = {}  # by a person's message, when guests next answer it

    def reopen_hands(self) -> None:
        """Messages are lost when the demo stops, so each guest runs `/eights hand` at start."""
        for user_id in self._user_ids:
            self._run_command(user_id, "hand")

    def act(self) -> None:
        """Each presses one button at most, and then they all think for a moment."""
        if time.monotonic() < self._next_at:
            return
        self._next_at = time.monotonic() + THINKING_SECONDS
        stored = reversed(self._backend.messages[self._channel_id].values())
        messages = [(message, _buttons(message)) for message in stored]
        for message, offered in messages:
            if offered and not message.is_ephemeral:
                self._act_at_a_table(message, offered)
        self._search_too([message for message, offered in messages if CANCEL_SEARCH in offered])
        for user_id in self._user_ids:
            for message, offered in messages:
                if message.visible_to(user_id) and (press := self._pick(user_id, message, offered)):
                    self._send(user_id, {"custom_id": str(press), "component_type": 2}, message)
                    break

    def _search_too(self, searches: list[Message]) -> None:
        """They fill a person's table of strangers, and never play each other alone."""
        now, guests = time.monotonic(), self._user_ids
        own = {one: message for message in searches for one in guests if message.visible_to(one)}
        people = [message.id for message in searches if message not in own.values()]
        due = now + SECONDS_BETWEEN_ARRIVALS
        self._searches = {one: self._searches.get(one, due) for one in people}
        if not people:
            for guest, message in own.items():
                self._send(guest, {"custom_id": str(CANCEL_SEARCH), "component_type": 2}, message)
        elif now >= min(self._searches.values()):
            self._searches = dict.fromkeys(people, now + SECONDS_BEFORE_OTHERS_TRY)
            free = [one for one in guests if one not in own and not self._with_strangers(one)]
            for guest in self._random.sample(free, len(free))[: max(0, FULL_TABLE - len(people))]:
                self._run_command(guest, "play", {"name": "anywhere", "type": 5, "value": True})

    def _act_at_a_table(self, message: Message, offered: list[ButtonId]) -> None:
        joins = [press for press in offered if press.verb == "join"]
        reactions = [press for press in offered if press.verb == "react"]
        live = (joins or reactions) and self._find_table(offered[0].id)
        if not live or live.table.tournament:
            return
        seated = [one for one in self._user_ids if one in live.table.user_ids]
        if joins and (guest := self._next_to_arrive(live)):
            press = ButtonId("join", live.table.id)  # in teams, whichever has room
        elif reactions and seated and self._random.random() < REACTING:
            guest, press = self._random.choice(seated), self._random.choice(reactions)
        else:
            return
        self._send(guest, {"custom_id": str(press), "component_type": 2}, message)

    def _next_to_arrive(self, live: LiveTable) -> int | None:
        """They come back for a rematch, and fill what Play opens. Other lobbies are left alone."""
        table, now = live.table, time.monotonic()
        absent = [one for one in self._user_ids if one not in table.user_ids]
        if table.rematch_of and not table.kind.is_warm_up:
            return next((one for one in absent if one in table.noted("invited")), None)
        is_full = len(table.user_ids) >= FULL_TABLE
        due = self._arrivals.setdefault(table.id, now + SECONDS_BETWEEN_ARRIVALS)
        if table.pace != "fast" or is_full or now < due:
            return None
        self._arrivals[table.id] = now + SECONDS_BETWEEN_ARRIVALS
        return self._random.choice(absent)

    def _pick(self, user_id: int, message: Message, offered: list[ButtonId]) -> ButtonId | None:
        for press in offered:
            is_pinged = press.verb == "mine" and user_id in message.ping_user_ids
            key = user_id, press.verb, message.id if is_pinged else press.id
            if (is_pinged or press.verb == "enter") and key not in self._done:
                self._done.add(key)
                return press
        for verbs in PREFERRED_VERBS:
            if matching := [press for press in offered if press.verb in verbs]:
                return self._random.choice(matching)
        return None

    def _run_command(self, user_id: int, name: str, *options: dict[str, Any]) -> None:
        subcommand = {"name": name, "type": 1, "options": list(options)}
        self._send(user_id, {"id": "1", "name": "eights", "type": 1, "options": [subcommand]})

    def _send(self, user_id: int, data: dict[str, Any], pressed: Message | None = None) -> None:
        send_interaction(self._backend, self._channel_id, user_id, data, pressed)
