"""`/eights leave` and `/eights end`, and the buttons that say which table was meant."""

from discord import Interaction

from cogs.answering import about_table, place, replace_or_tell, tell
from cogs.room import Room
from cogs.screens import notices
from cogs.screens.ids import Press
from tables import endings, play
from tables.live import LiveTable
from tables.state import Refusal


async def leave_here(room: Room, interaction: Interaction) -> None:
    (guild_id, channel_id), user_id = place(interaction), interaction.user.id
    theirs = room.tables.seats_here(guild_id, channel_id, user_id)
    if len(theirs) > 1:
        await tell(interaction, notices.which_table_to_leave([x.view(user_id) for x in theirs]))
    elif theirs:
        room.reached(interaction, theirs[0])
        await leave(room, interaction, theirs[0])
    elif room.tables.seated("daily", guild_id, user_id):
        raise Refusal("There is no need to leave the daily; `/eights daily` resumes it today.")
    else:
        raise Refusal("You have no seat in this channel; `/eights hand` finds your games.")


async def leave(
    room: Room, interaction: Interaction, live: LiveTable, press: Press | None = None
) -> None:
    about_table(interaction, live.table.id)
    if live.table.kind == "daily" or (press and press.argument != live.table.phase):
        raise Refusal("That table has changed since; use `/eights leave` again.")
    await room.tables.change(live, play.leave, interaction.user.id)
    await replace_or_tell(interaction, notices.left(live.view()))


async def end_here(room: Room, interaction: Interaction) -> None:
    user_id, moderator = interaction.user.id, interaction.permissions.manage_messages
    here = room.tables.in_channel(place(interaction)[1])
    theirs = [x for x in here if endings.may_end(x.table, user_id, moderator=moderator)]
    if not here:
        raise Refusal("There is no table in this channel; open one with `/eights start`.")
    if not theirs:
        raise Refusal(
            "Ending other people's table takes Manage Messages; "
            "a player can give up their own seat with `/eights leave`."
        )
    if len(theirs) > 1:
        await tell(interaction, notices.which_table_to_end([x.view(user_id) for x in theirs]))
    else:
        await end(room, interaction, theirs[0])


async def end(
    room: Room, interaction: Interaction, live: LiveTable, press: Press | None = None
) -> None:
    about_table(interaction, live.table.id)
    user_id = interaction.user.id
    moderator = (
        interaction.permissions.manage_messages and interaction.channel_id == live.table.channel_id
    )
    before = live.view()
    await room.tables.change(live, endings.end, user_id, moderator=moderator)
    await replace_or_tell(interaction, notices.ended(before, live.table, user_id))
