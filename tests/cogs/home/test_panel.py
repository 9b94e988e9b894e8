"""The home panel's buttons, wherever the panel stands."""

import discord
import pytest

import bot
from tests.club import buttons, labels, moves, privately, text
from tests.cogs.lobby.support import home, seated
from tests.cogs.support import server_panel

ALONE = ["Play the bot", "Daily", "Puzzle", "Learn", "Rules"]
FOR_MEMBERS = ["Play", *ALONE, "Ping me", "Tournaments"]
# What the presser is then shown, by label.
LEADS_TO = {
    "Play": "You're in!",
    "Play the bot": "Your turn",
    "Daily": "deal 1 of 5",
    "Puzzle": "Puzzle",
    "Learn": "Your turn",
    "Rules": "How to play: Party",
    "Ping me": "I'll ping you",
    "Tournaments": "No tournament is open",
    "Set up": "Where do you play?",
}


async def pinned(club):
    await club.press(club.mod, await home(club, club.mod), "pin")
    return club.public()[-1]


def shown(club, result, panel):
    """All that a press put before someone's eyes, other than the panel itself."""
    messages = [one for one in (result.response, *result.followups, panel) if one]
    return "\n".join(text(one) for one in messages if not buttons(one, "learn") or one != panel)


async def test_help_is_private_and_offers_setting_up_to_admins_alone(club):
    panel = await home(club, club.ann)
    assert panel.ephemeral and labels(panel) == FOR_MEMBERS
    assert labels(await home(club, club.mod)) == [*FOR_MEMBERS, "Set up", "Post a copy"]


async def test_an_admin_posts_a_panel_to_pin_and_a_member_cannot(club):
    refused = await club.press_anyway(club.ann, await home(club, club.ann), "c8:pin:0:0")
    assert "Manage Server" in privately(refused) and not club.public()
    answer = await club.press(club.mod, await home(club, club.mod), "pin")
    [panel] = club.public()
    assert labels(panel) == [*FOR_MEMBERS, "Set up"] == list(LEADS_TO)
    assert "Pin that message" in text(answer.followups[-1]) and answer.followups[-1].ephemeral
    assert "Manage Server" in privately(await club.press(club.ann, panel, "setup"))


@pytest.mark.parametrize("label", LEADS_TO)
async def test_a_pinned_panel_works_after_a_month_and_a_restart_and_never_changes(club, label):
    panel = await pinned(club)
    before = text(panel), labels(panel)
    await club.restart(down_for=30 * 86400)
    result = await club.mod.click(panel, label=label)
    assert LEADS_TO[label] in shown(club, result, panel)
    assert (text(club.public()[0]), labels(club.public()[0])) == before


@pytest.mark.parametrize("label", LEADS_TO)
async def test_each_button_of_a_private_panel_works(club, label):
    panel = await home(club, club.mod)
    assert LEADS_TO[label] in shown(club, await club.mod.click(panel, label=label), panel)
    assert len(club.tables()) == (label in ("Play", "Play the bot"))


async def test_a_private_solo_game_does_not_take_the_place_of_a_pinned_panel(club):
    await club.mod.select(await server_panel(club), ["on"], custom_id="c8:server:0:0:private_solo")
    panel = await pinned(club)
    hand = (await club.press(club.ann, panel, "solo")).response
    assert hand.ephemeral and moves(hand)
    assert [labels(one) for one in club.public()] == [list(LEADS_TO)]


async def test_play_on_a_panel_seats_two_people_at_one_table(club):
    panel = await pinned(club)
    for who in (club.ann, club.bob):
        await club.press(who, panel, "quick")
    assert [seated(table) for table in club.tables()] == [["ann", "bob"]]


async def test_play_the_bot_again_offers_to_resume_or_to_deal_another_party_game(club):
    panel = await pinned(club)
    await club.press(club.ann, panel, "solo")
    offer = (await club.press(club.ann, panel, "solo")).response
    assert offer.ephemeral and labels(offer) == ["Resume", "Resign and deal again"]
    await club.press(club.ann, offer, "resign")
    assert club.sql("SELECT preset, ending FROM tables") == [("party", "resigned"), ("party", None)]


@pytest.mark.parametrize("label", ["Play the bot", "Puzzle", "Learn", "Rules"])
async def test_in_a_direct_message_it_offers_what_works_there(club, label):
    eve = club.ann.user
    panel = (await eve.slash("eights help")).response
    assert labels(panel) == ["Play the bot", "Puzzle", "Learn", "Rules"]
    await club.restart()
    assert LEADS_TO[label] in shown(club, await eve.click(panel, label=label), panel)


async def test_without_optional_features_it_has_no_buttons_for_them(club, monkeypatch):
    old = await pinned(club)
    optional = ("cogs.daily.cog", "cogs.puzzles.cog", "cogs.tournaments.cog")
    monkeypatch.setattr(bot, "EXTENSIONS", [one for one in bot.EXTENSIONS if one not in optional])
    await club.restart()
    assert labels(await home(club, club.ann)) == [
        label for label in FOR_MEMBERS if label not in ("Daily", "Puzzle", "Tournaments")
    ]
    for label in ("Daily", "Puzzle"):
        assert "don't know" in privately(await club.ann.click(old, label=label))
    await club.press(club.ann, await pinned(club), "quick")
    assert seated(club.table()) == ["ann"]


async def test_a_panel_lists_the_open_tournaments_that_its_reader_can_see(club):
    shut = {club.ann: discord.PermissionOverwrite(view_channel=False)}
    den = club.guild.create_text_channel("den", overwrites=shut)
    await club.slash(club.cat, "tournament", name="Spring Cup", starts_in=60)
    await club.slash(club.mod, "tournament", den, name="Staff Cup", at="Friday 20:00", weekly=True)
    for who, sees_both in ((club.ann, False), (club.bob, True)):
        panel = await home(club, who)
        for one in (panel, (await club.press(who, panel, "tournaments")).response):
            assert "Spring Cup" in text(one) and ("Staff Cup" in text(one)) == sees_both

    club.env.backend.create_message(club.channel.id, club.bob.id, f"<@{club.env.bot.user.id}>")
    await club.env.settle()
    assert "Spring Cup" in text(club.public()[-1]) and "Staff Cup" not in text(club.public()[-1])
    assert "Cup" not in text(await pinned(club))  # it would go out of date
