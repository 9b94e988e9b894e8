"""Moves the club to a chat that the bot is not in."""

from tests.leaks import presses

NAMES = ("ann", "bob", "cat", "dan")


def go_to(club, chats, kind):
    """Only ann has the app. In a DM she is alone with bob."""
    names = NAMES[:2] if kind == "dm" else NAMES
    chat = chats.open(kind, [getattr(club, name).user for name in names])
    club.home = club.channel, club.ann, club.bob
    club.channel = chat.channel
    for name, person in zip(names, chat.people, strict=True):
        setattr(club, name, person)
    return chat


async def long_game(club, *guests, pace="normal"):
    """In which no move is made unasked."""
    return await club.game(club.ann, club.bob, *guests, rules="penalty", target=1000, pace=pace)


def is_current(club, message):
    return max(press.step for press in presses(message)) == club.steps()


def missed(club):
    return club.sql("SELECT SUM(missed) FROM seats")[0][0]


async def take_a_turn(club):
    who = club.on_turn(club.ann, club.bob)
    while club.on_turn(who):
        await club.move(who)
