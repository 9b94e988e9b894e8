"""`/eights daily`, and the buttons of its screens."""

from discord import Interaction

from cogs.answering import about_table, person, place, replace_or_tell, tell
from cogs.room import Room
from cogs.screens.daily_screens import run_screen, shared_screen
from cogs.screens.ids import Press
from model.periods import DAY_SECONDS, day_of
from storage.daily_runs import Run
from tables import daily_deals
from tables.live import LiveTable
from tables.state import Refusal


async def play(room: Room, interaction: Interaction, press: Press | None = None) -> None:
    """Show the deal to play next, or the run if it is complete."""
    guild_id, channel_id = place(interaction)
    pressed = await room.tables.find(press.table_id) if press and press.table_id else None
    day = pressed and pressed.table.daily_day
    if day and day != day_of(room.tables.now()):
        # Next deal, pressed after midnight, must not spend today's try unasked.
        await _show(
            room, interaction, await room.store.daily.run(guild_id, interaction.user.id, day)
        )
        return
    step = await daily_deals.next_deal(
        room.tables, room.store.daily, guild_id, channel_id, person(interaction.user)
    )
    if isinstance(step, LiveTable):
        about_table(interaction, step.table.id)
        await room.hands.redraw(interaction, step)
    else:
        await _show(room, interaction, step)


async def show_run(room: Room, interaction: Interaction, press: Press) -> None:
    await _show(room, interaction, await _run(room, interaction, press))


async def share(room: Room, interaction: Interaction, press: Press) -> None:
    run = await _run(room, interaction, press)
    if not run.finished:
        raise Refusal("Only a finished run can be shared; play on with `/eights daily`.")
    await interaction.response.send_message(view=shared_screen(interaction.user.display_name, run))


async def _run(room: Room, interaction: Interaction, press: Press) -> Run:
    """The run of the day in the button's argument, or with none, the latest."""
    daily_runs, who = room.store.daily, (place(interaction)[0], interaction.user.id)
    asked = press.argument.isdecimal()
    run = await daily_runs.run(
        *who, int(press.argument[:6]) if asked else day_of(room.tables.now())
    )
    if not (asked or run.table_ids) and run.previous_day:
        run = await daily_runs.run(*who, run.previous_day)
    if not run.table_ids:
        raise Refusal("You have no run to show; `/eights daily` has today's deals.")
    return run


async def _show(room: Room, interaction: Interaction, run: Run) -> None:
    guild_id, now, user_id = place(interaction)[0], room.tables.now(), interaction.user.id
    board = await room.store.boards.page(guild_id, user_id, run.day * DAY_SECONDS, "daily", "all")
    screen = run_screen(run, next(iter(board.own), None), day_of(now))
    # A deal in play keeps its own message, which goes on updating itself.
    in_play = room.tables.seated("daily", guild_id, user_id)
    await (tell if in_play else replace_or_tell)(interaction, screen)
