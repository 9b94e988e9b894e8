"""A server's settings, and a person's preferences."""

from typing import Literal, NamedTuple

MOST_CHANNELS = 25  # what one menu can hold


class ServerSettings(NamedTuple):
    threads: bool = False  # open a thread for each table from `/eights start`
    private_solo: bool = False
    private_lookups: bool = False
    time_zone: str = "UTC"
    channel_ids: tuple[int, ...] = ()  # where games may be played; empty for anywhere
    strangers: bool = True  # whether members may look for a game with people elsewhere


class Usage(NamedTuple):
    games: int
    players: int
    newcomers: int


class ModeratedPlayers(NamedTuple):
    hidden: list[int]
    banned: list[int | None]  # None for someone who never played, or has been forgotten


AUTOMATIC = "auto"


class Preferences(NamedTuple):
    pings: Literal["at_once", "usual", "never"] = "usual"
    colours: Literal["four", "two"] = "four"
    language: str = AUTOMATIC
    app_language: str = ""  # their Discord locale when last seen, for messages that answer no press
    reactions: Literal["on", "off"] = "on"
    only_move: Literal["ask", "auto"] = "ask"  # when just one move is possible
