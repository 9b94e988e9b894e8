import discord
from simcord.backend.models import Overwrite

HEARTS = ["2H 3H 4H 5H 6H 2S 3S", "9H 10H JH QH KH 2C 3C"]


def deny(club, **permissions):
    denied = discord.Permissions(**permissions).value
    backend = club.env.backend
    backend.set_overwrite(club.channel.id, Overwrite(backend.bot_user.id, 1, 0, denied))


async def chat(club, count):
    for _ in range(count):
        await club.dan.send(club.channel, "chatter")
