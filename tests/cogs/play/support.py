"""What the tests of the hand share."""

from simcord.components import walk_components


async def set_preference(club, who, name, value):
    panel = (await club.slash(who, "preferences")).response
    await who.select(panel, [value], custom_id=f"c8:prefer:0:0:{name}")
    return panel


def button_rows(message):
    parts = walk_components(message.components)
    return [part["components"] for part in parts if part["type"] == 1]


def text_blocks(message):
    parts = walk_components(message.components)
    return [part["content"].split("\n") for part in parts if part["type"] == 10]
