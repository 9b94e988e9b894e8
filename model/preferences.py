"""What a person has chosen for themselves, on every server."""

from typing import Literal, NamedTuple


class Preferences(NamedTuple):
    pings: Literal["at_once", "usual", "never"] = "usual"
    colours: Literal["four", "two"] = "four"
