from cogs.delivery.emojis import CardEmojis
from cogs.delivery.reply import Reply
from cogs.screens.ids import Press
from storage.puzzles import PuzzleStore
from tables.worker import Worker


class Puzzles:
    def __init__(self, store: PuzzleStore, emojis: CardEmojis, worker: Worker) -> None: ...

    async def open(self, reply: Reply) -> None: ...

    async def press(self, reply: Reply, press: Press) -> None: ...
