"""What the tests of several features do through commands and buttons."""

from simcord.components import walk_components

from tests.club import privately, text


async def forget(club, who):
    question = (await club.slash(who, "forget-me")).response
    await who.click(question, label="Forget me")
    assert question.ephemeral and "Done" in text(question)


async def sit(club, who, table):
    return await club.press(who, table, "sit")


async def prefer(club, who, code):
    panel = (await club.slash(who, "preferences")).response
    await who.select(panel, [code], custom_id="c8:prefer:0:0:language")
    return panel


async def save(club, who, name, table=None):
    table = table or club.table()
    rules = (await club.press(who, table, "help")).response
    return privately(await who.submit_modal(await club.press(who, rules, "save"), {"name": name}))


def ratings(club):
    rows = club.sql("SELECT name, mu FROM ratings JOIN players ON key = player_key")
    return {name: round(mu) for name, mu in rows}


async def server_panel(club):
    panel = (await club.slash(club.mod, "settings")).response
    await club.press(club.mod, panel, "server")
    return panel


async def type_zone(club, typed):
    """Takes the first place that is offered, if there is a choice."""
    panel = await search_zone(club, typed)
    if places := list(offered(panel, "place")):
        await pick(club, panel, "place", places[0])
    return text(panel)


HOUR = 3600
RECAP_MENU = "c8:server:0:0:recaps"


async def choose_recap_channel(club, *channels):
    panel = await server_panel(club)
    await club.mod.select(panel, channels, custom_id=RECAP_MENU)
    return panel


def posts(club, channel):
    return [text(message) for message in club.public(channel)]


async def search_zone(club, typed):
    panel = await clocks_panel(club)
    await club.mod.submit_modal(
        await club.press(club.mod, panel, "server", "zone"), {"name": typed}
    )
    return panel


def offered(panel, name):
    """The choices in all the menus of that name, each with its menu's id."""
    return {
        option["value"]: option | {"menu": part["custom_id"]}
        for part in walk_components(panel.components)
        if part["type"] == 3 and part["custom_id"].endswith(f":{name}")
        for option in part["options"]
    }


async def pick(club, panel, name, value):
    await club.mod.select(panel, [value], custom_id=offered(panel, name)[value]["menu"])


async def clocks_panel(club):
    panel = await server_panel(club)
    await club.press(club.mod, panel, "server", "clock")
    return panel
