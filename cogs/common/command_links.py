"""Makes each command that a message names into one that can be tapped."""

import re
from collections.abc import Iterable

from discord.app_commands import AppCommand, AppCommandGroup

_NAMED = re.compile(r"`/(eights[a-z -]*)`")


class CommandLinks:
    """Texts write a command as `/eights play`, since its id is known only once it is registered."""

    def __init__(self) -> None:
        self._mentions: dict[str, str] = {}

    def learn(self, registered: Iterable[AppCommand]) -> None:
        for command in registered:
            inner = [one for one in command.options if isinstance(one, AppCommandGroup)]
            self._mentions |= {one.qualified_name: one.mention for one in inner}
            self._mentions[command.name] = command.mention

    def apply(self, text: str) -> str:
        return _NAMED.sub(lambda named: self._mentions.get(named[1], named[0]), text)
