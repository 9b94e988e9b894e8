"""What a person has chosen for themselves, on every server."""

from typing import Literal, NamedTuple

AUTOMATIC = "auto"


class Preferences(NamedTuple):
    pings: Literal["at_once", "usual", "never"] = "usual"
    colours: Literal["four", "two"] = "four"
    language: str = AUTOMATIC
    app_language: str = ""  # of their Discord, when last seen. A ping has no other way to know.
