"""Short games, and what their messages say of the next one."""

import re

from tests.club import held, labels, text
from tests.engine.support import position

LOSING_CARDS = ("KC", "KD", "KS", "QC", "QD", "QS", "JC", "JD", "JS", "10C")


def newest(club):
    return club.env.bot.tables.open_tables()[-1].table


async def party(club, *people, **options):
    return await club.game(*people, rules="party", **options)


async def teams(club, blue, orange):
    """The first of `blue` is the host."""
    table = await club.lobby(blue[0], rules="party")
    await club.press(blue[0], club.hand(blue[0]), "switch", "teams.true")
    for side, people in (("0", blue[1:]), ("1", orange)):
        for who in people:
            await club.press(who, table, "join", side)
    await club.press(blue[0], table, "start")
    return table


def sides(club):
    """The names on each team of the newest table, with a bot as its level."""
    names = [seat.level or seat.person.name for seat in newest(club).seats]
    return [sorted(names[0::2]), sorted(names[1::2])]


async def win(club, who=None):
    """End the newest game in one move of theirs, or with nobody given, of its first bot."""
    table = newest(club)
    seat = table.seat_of(who.id) if who else table.spare_seats[0]
    hands = list(LOSING_CARDS[: len(table.seats)])
    hands[seat] = "7S"
    await club.rig(position("7H", hands, preset="party", turn=seat, teams=table.rules.teams))
    if who:
        await club.move(who)


async def play_out(club, *people):
    """Unlike the set position of `win`, this replays after a restart. Returns the winner's name."""
    await club.play(*people)
    return re.search(r"🏆 (.+) wins!", text(club.table()))[1]


async def again(club, *people):
    """Each presses Rematch on their own hand."""
    for who in people:
        await club.press(who, club.hand(who), "rematch")


def rematch_label(message):
    [label] = [label for label in labels(message) if label.startswith("Rematch")]
    return label


def score(message):
    """The running score as it reads, or None."""
    found = re.search("Wins so far: (.*)", text(message))
    return found and found[1].replace("*", "")


def hands_of(club, who):
    """Every message of theirs that shows cards or a result."""
    private = [one for one in club.messages() if one.is_ephemeral and one.visible_to(who.id)]
    return [one for one in private if "c8:refresh" in str(one.components) or is_a_result(one)]


def is_a_result(message):
    return "c8:rematch" in str(message.components)


def holds_cards(club, who):
    """Whether their newest hand shows the cards that they hold in the newest game."""
    game, hand = club.env.bot.tables.open_tables()[-1].view(who.id).game, club.hand(who)
    return bool(game and hand and game.hand) and set(held(hand)) == set(map(str, game.hand))
