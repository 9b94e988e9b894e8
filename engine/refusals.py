"""Why something that a person asked for did not happen. `cogs.common.refusals` has the words."""

from typing import Any


class Refusal(Exception):
    """Nothing changed. A test holds that each `reason` has a sentence, with these `values`."""

    def __init__(self, reason: str, **values: Any) -> None:
        super().__init__(reason)
        self.reason = reason
        self.values = values


class TableOver(Refusal):
    def __init__(self) -> None:
        super().__init__("table_over")
