"""The demo's guests, who fill any tournament and play it through the same buttons as a person."""

import time
from collections.abc import Sequence
from random import Random
from typing import Any

from simcord.backend import Backend
from simcord.backend.models import Interaction, Message
from simcord.backend.serializers import message_payload
from simcord.components import walk_components
from simcord.interactions import base_payload

from cogs.common.ids import ButtonId, parse_button_id

# With one person, they make three tables of four and a final.
GUESTS = ("Hare", "Wren", "Lynx", "Mole", "Newt", "Crow", "Deer", "Seal", "Toad", "Moth", "Vole")
THINKING_SECONDS = 1.0
LIKINGS = (("call",), ("play", "suit", "lay"), ("add", "group"), ("draw", "pass"))
COMMAND, COMPONENT = 2, 3


def presses(message: Message) -> list[ButtonId]:
    parts = (part for part in walk_components(message.components) if not part.get("disabled"))
    return [press for part in parts if (press := parse_button_id(part.get("custom_id") or ""))]


def interact(
    backend: Backend, channel_id: int, user_id: int, data: dict[str, Any], pressed: Message | None
) -> Interaction:
    """Unlike simcord's own `click`, this waits for nothing, and the button may have gone."""
    record, payload = base_payload(
        backend,
        type=COMPONENT if pressed else COMMAND,
        channel_id=channel_id,
        guild_id=backend.get_channel(channel_id).guild_id,
        user_id=user_id,
        data=data,
    )
    if pressed:
        record.source_message_id = pressed.id
        payload["message"] = message_payload(backend, pressed)
    backend.emit("INTERACTION_CREATE", payload)
    return record


class Guests:
    def __init__(self, backend: Backend, channel_id: int, user_ids: Sequence[int]) -> None:
        self._backend = backend
        self._channel_id = channel_id
        self._user_ids = user_ids
        self._chance = Random()
        self._done: set[tuple[int, str, int]] = set()  # by whom, what, and to what
        self._next_at = 0.0

    def come_back(self) -> None:
        """Messages last only as long as the demo, so each asks for any hand that they held."""
        options = [{"name": "hand", "type": 1, "options": []}]
        for user_id in self._user_ids:
            self._send(user_id, {"id": "1", "name": "eights", "type": 1, "options": options})

    def act(self) -> None:
        """Each presses one button at most, and then they all think for a moment."""
        if time.monotonic() < self._next_at:
            return
        self._next_at = time.monotonic() + THINKING_SECONDS
        stored = reversed(self._backend.messages[self._channel_id].values())
        messages = [(message, presses(message)) for message in stored]
        for user_id in self._user_ids:
            for message, offered in messages:
                if message.visible_to(user_id) and (press := self._pick(user_id, message, offered)):
                    self._send(user_id, {"custom_id": str(press), "component_type": 2}, message)
                    break

    def _pick(self, user_id: int, message: Message, offered: list[ButtonId]) -> ButtonId | None:
        for press in offered:
            is_pinged = press.verb == "mine" and user_id in message.ping_user_ids
            deed = user_id, press.verb, message.id if is_pinged else press.id
            if (is_pinged or press.verb == "enter") and deed not in self._done:
                self._done.add(deed)
                return press
        for verbs in LIKINGS:
            if liked := [press for press in offered if press.verb in verbs]:
                return self._chance.choice(liked)
        return None

    def _send(self, user_id: int, data: dict[str, Any], pressed: Message | None = None) -> None:
        interact(self._backend, self._channel_id, user_id, data, pressed)
