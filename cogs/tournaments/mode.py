"""What a tournament adds to the screens of its tables."""

from cogs.common.i18n import say
from cogs.common.ids import PING
from cogs.common.ui.parts import Button, dotted
from cogs.common.ui.words import from_now
from cogs.play import ScreenMode
from cogs.tournaments.notices import own_game_button, standings_button
from engine.table.table import Table
from engine.tournament.tournament import FINAL_TABLE


class TournamentMode(ScreenMode):
    def applies_to(self, table: Table) -> bool:
        return table.tournament is not None

    def small_print(self, table: Table) -> str:
        assert table.tournament
        _, round_number, number = table.tournament
        where = (
            say("Tournament final")
            if number == FINAL_TABLE
            else say("Tournament round {round}, table {table}", round=round_number, table=number)
        )
        if table.ends_at is None or table.phase == "over":
            return where
        return dotted(where, say("The round ends {when}", when=from_now(table.ends_at)))

    def next_buttons(self, table: Table) -> tuple[Button | None, Button]:
        assert table.tournament
        tournament_id, _, number = table.tournament
        onward = own_game_button(tournament_id, say("Next game"), PING)
        return None if number == FINAL_TABLE else onward, standings_button(tournament_id)
