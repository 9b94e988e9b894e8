"""The one public message of each table: posted, edited, posted again and moved down."""

import logging
import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext, suppress

import discord

from cogs.delivery.budget import Budget
from cogs.delivery.drawing import Drawn, draw_table
from cogs.delivery.emojis import CardEmojis
from cogs.delivery.failures import REQUEST_ERRORS, Failure, classify
from cogs.delivery.live_message import LiveMessage
from model.table import Posting
from storage.errors import WriteFailed
from storage.postings import PostingStore
from tables.background import Background, Job
from tables.live import LiveTable
from tables.service import Tables
from tables.worker import Worker

log = logging.getLogger(__name__)

BURIED_UNDER = 10
MOVE_DOWN_SECONDS = 60

NO_PINGS = discord.AllowedMentions.none()


def pinging(user_ids: Iterable[int]) -> discord.AllowedMentions:
    users = [discord.Object(user_id) for user_id in user_ids]
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)


class TableMessage(LiveMessage):
    def __init__(self, owner: "TableMessages", live: LiveTable, posting: Posting) -> None:
        super().__init__(live, owner.background, posting.shown_revision)
        self.message_id = posting.message_id
        self.blocked = False  # Discord refused: nothing is sent until a press shows the way clear
        self.may_attach = True
        self.newer_messages = 0
        self._owner = owner
        self._channel = owner.client.get_partial_messageable(live.table.channel_id)
        self._must_move = False
        self._moved_at: float | None = None
        self._turn: object = None

    @property
    def behind(self) -> bool:
        return not self.blocked and super().behind

    def dispatch(self, job: Job, what: str) -> None:
        self._owner.budget.table(self._channel.id, job, what)

    async def _draw(self) -> Drawn:
        faces, worker = self._owner.emojis.faces, self._owner.worker
        return await draw_table(self.live.view(), faces, worker, with_picture=self.may_attach)

    async def introduce(self, interaction: discord.Interaction) -> None:
        """Answer a command or a press with this table's first message."""
        table = self.live.table
        invited = table.user_ids[1:] if table.phase == "challenge" else []
        with self.held():
            revision, screen, files = await self._draw()
            sending = interaction.response.send_message(
                view=screen, files=files, allowed_mentions=pinging(invited)
            )
            self.message_id = (await self.write(revision, sending)).message_id
            await self._save()

    async def answer(self, interaction: discord.Interaction) -> None:
        """Answer a press on this message by redrawing it."""
        with self.held():
            revision, screen, files = await self._draw()
            editing = interaction.response.edit_message(
                view=screen, attachments=files, allowed_mentions=NO_PINGS
            )
            await self.write(revision, editing)
            await self._save()

    async def send(self) -> None:
        table = self.live.table
        revision, screen, files = await self._draw()
        if self.message_id is None and table.phase == "over" and self.live.view().game is None:
            self.shown = revision  # a lobby that was deleted need not come back to say it closed
        elif self.message_id is None or self._must_move or self._is_due_to_move_down():
            old_id = self.message_id
            sending = self._channel.send(view=screen, files=files, silent=True)
            self.message_id = (await self.write(revision, sending)).id
            self._must_move, self.newer_messages, self._moved_at = False, 0, time.monotonic()
            if old_id:
                self._owner.remove(self._channel.id, old_id)
        else:
            await self._edit(self.message_id, Drawn(revision, screen, files))
        await self._save()

    async def _edit(self, message_id: int, drawn: Drawn) -> None:
        revision, screen, files = drawn
        message = self._channel.get_partial_message(message_id)
        try:
            await self.write(
                revision, message.edit(view=screen, attachments=files, allowed_mentions=NO_PINGS)
            )
        except discord.RateLimited:
            self._must_move = True  # edits to an old message have a long limit of their own
        except discord.HTTPException as error:
            match classify(error):
                case Failure.MESSAGE_GONE:
                    self.message_id = None
                case Failure.CANNOT_EDIT:
                    self._must_move = True
                case _:
                    raise

    def _is_due_to_move_down(self) -> bool:
        view = self.live.view()
        turn = view.game and (view.game.hand_number, view.game.turn)
        new_turn, self._turn = turn != self._turn, turn
        rested = self._moved_at is None or time.monotonic() - self._moved_at >= MOVE_DOWN_SECONDS
        among_people = view.table.phase == "playing" and view.table.kind == "people"
        return among_people and new_turn and rested and self.newer_messages > BURIED_UNDER

    async def give_up(self, failure: Failure) -> None:
        self.blocked = True
        if failure is Failure.CHANNEL_GONE:
            await self._owner.tables.close_all([self.live], "channel_deleted")
        elif failure in (Failure.THREAD_LOCKED, Failure.CANNOT_EDIT):
            self._owner.tables.suspend([self.live], "locked")

    def settled(self) -> None:
        self._owner.forget(self)
        if self.blocked:
            # Or every start of the bot would be refused it again.
            self.shown = self.live.table.revision
            self._background.spawn(self._save(), f"Shelving table {self.live.table.id}")

    async def _save(self) -> None:
        # Losing this costs one needless redraw, or a twin that its next press retires.
        with suppress(WriteFailed):
            posting = Posting(self.message_id, self.shown)
            await self._owner.postings.save(self.live.table.id, posting)


class TableMessages:
    def __init__(
        self,
        client: discord.Client,
        tables: Tables,
        postings: PostingStore,
        emojis: CardEmojis,
        background: Background,
        worker: Worker,
    ) -> None:
        self.client = client
        self.tables = tables
        self.postings = postings
        self.emojis = emojis
        self.background = background
        self.worker = worker
        self.budget = Budget(background)
        self._by_channel: defaultdict[int, dict[int, TableMessage]] = defaultdict(dict)

    def of(self, live: LiveTable) -> TableMessage | None:
        return self._by_channel.get(live.table.channel_id, {}).get(live.table.id)

    def in_channel(self, channel_id: int) -> list[TableMessage]:
        return list(self._by_channel.get(channel_id, {}).values())

    def add(self, live: LiveTable, posting: Posting) -> TableMessage:
        message = TableMessage(self, live, posting)
        self._by_channel[live.table.channel_id][live.table.id] = message
        return message

    def forget(self, message: TableMessage) -> None:
        table = message.live.table
        self._by_channel[table.channel_id].pop(table.id, None)
        if not self._by_channel[table.channel_id]:
            del self._by_channel[table.channel_id]

    def changed(self, live: LiveTable) -> None:
        if message := self.of(live):
            message.wake()

    def recheck(self, live: LiveTable) -> None:
        """Send the table even if it looks current, which brings back one that was deleted."""
        if message := self.of(live):
            message.shown = None
            message.wake()

    def pressed(self, live: LiveTable, message_id: int) -> None:
        """Someone pressed a public message of this table, which should be its only live one."""
        current = self.of(live)
        if current is None and live.table.phase == "over" and live.table.kind != "daily":
            self.add(live, Posting(message_id)).wake()  # it was left showing a game in play
        elif current and current.message_id not in (None, message_id):
            self.remove(live.table.channel_id, message_id)

    def remove(self, channel_id: int, message_id: int) -> None:
        """Delete a message that has had its day. If an old table stays, its next press retries."""

        async def delete() -> None:
            channel = self.client.get_partial_messageable(channel_id)
            with suppress(*REQUEST_ERRORS):
                await channel.get_partial_message(message_id).delete()

        self.budget.table(channel_id, delete, "Removing an old message")

    def about_to_answer(self, live: LiveTable) -> AbstractContextManager[None]:
        message = self.of(live)
        return message.held() if message else nullcontext()

    def link(self, live: LiveTable) -> str:
        table, message = live.table, self.of(live)
        channel = f"https://discord.com/channels/{table.guild_id}/{table.channel_id}"
        return f"{channel}/{message.message_id}" if message and message.message_id else channel
