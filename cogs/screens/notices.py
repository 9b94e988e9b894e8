"""Short messages: pings, and questions that need a button to answer."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal

from discord import ButtonStyle, ui

from cogs.screens import rules_text
from cogs.screens.ids import PING, QUESTION, ButtonId
from cogs.screens.language import Language, Phrase, phrase, say, say_as, say_n_as, use_locale
from cogs.screens.names import distinct_names, escaped, seat_names
from cogs.screens.parts import Ping, Screen, button, id_at, lines, my_hand_button, row, rows
from cogs.screens.presets import preset_title
from cogs.screens.tournament_notices import table_name, tournament_label
from cogs.screens.words import channel_mention, link_to, listed, mention, sentences
from engine.table.state import TableView
from engine.table.table import FORGOTTEN, Person, Table
from engine.tournament.tournament import Tournament

MOST_TABLES_LISTED = 20

ByLanguage = Sequence[tuple[Language, Sequence[int]]]  # the people who read each


def turn_ping(view: TableView, seat: int) -> Ping:
    table = view.table
    return Ping(
        say(
            "{mention}, it's your turn in Crazy Eights ({game}) with {others}.",
            mention=mention(table.seats[seat].owner_id),
            game=rules_text.title(table.config),
            others=others(table, seat),
        ),
        my_hand_button(view, PING),
    )


def _to_each(people: ByLanguage, sentence: Phrase) -> str:
    """A line for each language, after those whom it is for."""
    said = []
    for language, user_ids in people:
        with use_locale(language):
            said.append(sentences(*(mention(user_id) for user_id in user_ids), sentence()))
    return lines(*said)


def deal_ping(view: TableView, dealer_seat: int, guests: ByLanguage) -> Ping:
    table = view.table

    def in_full() -> str:
        return say(
            "The cards are dealt! Your game of Crazy Eights ({game}) with {name} has begun.",
            game=rules_text.title(table.config),
            name=seat_names(table)[dealer_seat],
        )

    # In up to nine languages, only a short one is sure to fit.
    sentence = phrase("Your game of Crazy Eights has begun!") if guests[1:] else in_full
    return Ping(_to_each(guests, sentence), my_hand_button(view, PING))


def rematch_ping(view: TableView, waiting: ByLanguage) -> Ping:
    return Ping(
        _to_each(waiting, phrase("The Crazy Eights rematch is open.")),
        button(say("Join"), id_at(view, "join", PING), ButtonStyle.primary),
    )


def thread_name(host: Person) -> str:
    return say("Crazy Eights with {name}", name=distinct_names([host])[0])


def in_a_thread(table: Table) -> Screen:
    return Screen(
        say(
            "{name} has opened a table ({game}) in {thread}.",
            name=seat_names(table)[0],
            game=rules_text.title(table.config),
            thread=channel_mention(table.channel_id),
        ),
        row(ui.Button(label=say("Go to the table"), url=link_to(table.guild_id, table.channel_id))),
    )


def no_thread(*, may_make_one: bool) -> str:
    if may_make_one:
        return say("Discord did not make a thread in time, so the table is here.")
    return say(
        "I can make threads only in a text channel where I have **Create Public Threads**, so "
        "the table is here."
    )


def others(table: Table, own_seat: int | None) -> str:
    seats = enumerate(zip(table.seats, seat_names(table), strict=True))
    names = [name for number, (seat, name) in seats if number != own_seat and not seat.left]
    if names[2:]:
        names = [
            names[0],
            say_n_as('after "with"', "{count} other", "{count} others", len(names) - 1),
        ]
    return listed(names) if names else say_as('after "with"', "nobody else yet")


def resume_or_resign(view: TableView, next_game: str) -> Screen:
    """`next_game` is the Resign button's argument: the game to deal afterwards, if any."""
    return Screen(
        sentences(
            say(
                "You already have a game against the house ({game}) in {channel}.",
                game=rules_text.title(view.table.config),
                channel=channel_mention(view.table.channel_id),
            ),
            say("Resigning it counts as a loss.")
            if view.table.kind.board
            else say("It is practice."),
        ),
        row(
            button(say("Resume"), id_at(view, "hand", QUESTION), ButtonStyle.primary),
            button(
                say("Resign and deal again") if next_game else say("Resign"),
                id_at(view, "resign", next_game),
                ButtonStyle.danger,
            ),
        ),
    )


def labels(tables: Sequence[Table], spell: Callable[[str], str] = str) -> list[str]:
    """What sets each table apart."""
    hosts = [table.seats[table.seat_of(table.host_id or 0) or 0].person for table in tables]
    names = distinct_names([one or FORGOTTEN for one in hosts])
    plain = [_label(table, spell(name)) for table, name in zip(tables, names, strict=True)]
    return numbered_if_alike(plain, [table.id for table in tables])


def numbered_if_alike(labels: Sequence[str], ids: Sequence[int]) -> list[str]:
    """The number comes first, where a long label can't lose it."""
    counts = Counter(labels)
    return [
        f"#{number} {label}" if counts[label] > 1 else label
        for label, number in zip(labels, ids, strict=True)
    ]


def _label(table: Table, host: str) -> str:
    game = preset_title(table.config.preset)
    if table.daily:
        return say("Today's daily")
    if table.tournament:
        return say("Tournament: {table}", table=table_name(table.tournament.table_number))
    if table.kind.teaches:
        return say("{host}'s teaching game", host=host)
    if table.kind.has_hints:
        return say("{host}'s practice game ({game})", host=host, game=game)
    if table.phase == "lobby":
        return say("{host}'s lobby ({game})", host=host, game=game)
    if table.phase == "challenge":
        return say("{host}'s challenge ({game})", host=host, game=game)
    return (
        say("{host}'s game against the house ({game})", host=host, game=game)
        if table.kind.solo
        else say("{host}'s game ({game})", host=host, game=game)
    )


def which_table(verb: Literal["hand", "help"], views: Sequence[TableView]) -> Screen:
    """Asks which game a command meant."""
    views = views[:MOST_TABLES_LISTED]
    buttons = [
        button(
            label,
            id_at(view, "daily")
            if verb == "hand" and view.table.daily
            else id_at(view, verb, QUESTION),
            ButtonStyle.primary,
        )
        for view, label in zip(views, labels([view.table for view in views]), strict=True)
    ]
    return Screen(
        say("Which game do you want to see?")
        if verb == "hand"
        else say("Which game's rules do you want?"),
        *rows(buttons, 1 if len(buttons) <= 5 else 2),
    )


def leave_or_end_question(
    verb: Literal["quit", "end"],
    user_id: int,
    views: Sequence[TableView],
    tournaments: Sequence[tuple[Tournament, Table | None]] = (),
    *,
    has_daily: bool = False,
) -> Screen:
    """Names each game, and its cost. A tournament comes with the reader's game in it, if any."""
    views = views[: MOST_TABLES_LISTED - len(tournaments)]
    tables, events = [view.table for view in views], [one for one, _ in tournaments]
    names = [
        *labels(tables),
        *numbered_if_alike(list(map(tournament_label, events)), [one.id for one in events]),
    ]
    presses = [
        *(id_at(view, verb, view.table.phase) for view in views),
        *(ButtonId("calloff", one.id) for one in events),
    ]
    at_stake = [*tables, *(table for _, table in tournaments)]
    costs = [bool(table and table.counts_for(user_id)) for table in at_stake]
    if names[1:]:
        text = lines(
            say("Which table will you leave?")
            if verb == "quit"
            else say("Which should end for everyone in it? That can't be undone."),
            *(
                say("⚠️ **{game}** would count as a loss for you.", game=escaped(name))
                for name, is_a_loss in zip(names, costs, strict=True)
                if is_a_loss
            ),
        )
    else:
        game = escaped(names[0])
        text = lines(
            say("Leave **{game}**?", game=game)
            if verb == "quit"
            else say("End **{game}** for everyone in it? That can't be undone.", game=game),
            say("That counts as a loss for you.") if costs[0] else None,
        )
        names = [say("Leave") if verb == "quit" else say("End it")]
    buttons = [
        button(name, press, ButtonStyle.danger) for name, press in zip(names, presses, strict=True)
    ]
    return Screen(
        lines(
            text,
            say("There is no need to leave the daily: you can just stop.") if has_daily else None,
        ),
        *rows(buttons, 1 if len(buttons) <= 5 else 2),
        row(button(say("Cancel"), ButtonId("cancel"))),
    )


def ended(before: Table, user_id: int) -> Screen:
    closed = say("You have closed it: {table}.", table=labels([before], escaped)[0])
    costs = before.counts_for(user_id)
    return Screen(sentences(closed, say("That counts as a loss for you.") if costs else None))


def ended_tournament(own_game: Table | None, user_id: int) -> Screen:
    costs = own_game and own_game.counts_for(user_id)
    return Screen(
        sentences(
            say("You have ended the tournament."),
            say("That counts as a loss for you.") if costs else None,
        )
    )


def left(view: TableView, user_id: int) -> Screen:
    if view.table.ending == "declined":
        return Screen(say("You have declined the challenge."))
    if view.game is None or not view.table.counts_for(user_id):
        return Screen(say("You have left the table."))
    if view.table.phase == "playing":
        return Screen(say("You have left, which is a loss; the house has your seat."))
    return Screen(say("You have resigned, which counts as a loss."))


def new_season_question(season: int) -> Screen:
    return Screen(
        say(
            "### End season {season}?\nEvery board but the daily's is emptied, and ratings start "
            "afresh. Results are kept, and still count in `/eights stats`. This can't be undone.",
            season=season,
        ),
        row(
            button(
                say("Start season {season}", season=season + 1),
                ButtonId("season", step=season),
                ButtonStyle.danger,
            ),
            button(say("Back"), ButtonId("options")),
        ),
    )


def new_season(ended_season: int, *, just_now: bool) -> Screen:
    return Screen(
        say(
            "Season {season} has begun. Its boards are empty, and the history is kept.",
            season=ended_season + 1,
        )
        if just_now
        else say("Season {season} was over already, so nothing changed.", season=ended_season)
    )
