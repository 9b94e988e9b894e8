"""The games that each has won, over a table and those that it is a rematch of."""

from cogs.common.i18n import say
from cogs.common.ui.names import escaped_names
from cogs.common.ui.words import in_a_row
from engine.table.rematch import running_score
from engine.table.state import TableView

MOST_NAMED = 10


def running_score_line(view: TableView) -> str | None:
    """None until there is more to it than this one game."""
    table = view.table
    if not (table.bot_wins or table.noted("wins")):
        return None
    score = running_score(view)
    people = score.people[:MOST_NAMED]
    names = escaped_names(*(person for person, _ in people), *table.people)
    entries = [(name, wins) for name, (_, wins) in zip(names, people, strict=False)]
    if score.bots:
        entries.append(("🤖 " + say("Bots"), score.bots))
    entries.sort(key=lambda entry: -entry[1])
    tally = in_a_row(f"{name} **{wins}**" for name, wins in entries)
    return say("🏅 Wins so far: {tally}", tally=tally)
