import pytest

from cogs.common.i18n import language_for, say, use_locale
from engine.table.timing import DAY
from tests.club import labels, privately, text
from tests.cogs.support import prefer
from tests.stored import holding


def words(locale, message, **values):
    with use_locale(language_for(locale)):
        said = say(message, **values)
    assert locale == "en" or said != say(message, **values)
    return said


def is_in(locale, message):
    return words(locale, "Help") in labels(message)


async def deal_after_a_while(club, host, *guests):
    """The deal pings only those who may have looked away."""
    table = await club.lobby(host, *guests)
    await club.wait(61)
    await club.press(host, table, "start")


@pytest.fixture
def abroad(club):
    club.locales |= {club.ann.id: "de", club.bob.id: "ja", club.cat.id: "ru"}


@pytest.mark.slow
async def test_each_hand_is_in_its_holders_language_and_the_table_in_the_first_users(club, abroad):
    table = await club.game(club.ann, club.bob)
    for _ in range(2):
        for _ in range(6):
            await club.move(club.on_turn(club.ann, club.bob))  # and the other hand updates itself
            assert is_in("de", club.hand(club.ann)) and is_in("ja", club.hand(club.bob))
            assert is_in("de", table)
        await club.restart()
        for who in (club.ann, club.bob):
            await club.press(who, club.hand(who), "refresh")


async def test_a_preference_overrides_discord_until_it_is_undone(club, abroad):
    await club.game(club.ann, club.bob)
    assert words("fr", "### Your preferences") in text(await prefer(club, club.bob, "fr"))
    await club.slash(club.ann, "hand")
    await club.move(club.on_turn(club.ann, club.bob))
    assert is_in("fr", club.hand(club.bob))
    await club.restart()
    assert is_in("fr", (await club.slash(club.bob, "hand")).response)
    assert words("ja", "### Your preferences") in text(await prefer(club, club.bob, "auto"))


async def test_a_server_can_change_its_language(club, abroad):
    await club.slash(club.ann, "help")
    panel = (await club.slash(club.mod, "settings")).response
    await club.press(club.mod, panel, "server")
    await club.mod.select(panel, ["pl"], custom_id="c8:server:0:0:language")
    await club.restart()
    assert "This server's settings" in text(panel) and is_in("pl", await club.lobby(club.bob))


async def test_a_public_board_keeps_the_servers_language_and_a_private_copy_has_the_readers(
    club, abroad
):
    await club.slash(club.ann, "help")
    board = (await club.slash(club.bob, "leaderboard")).response
    await club.press(club.bob, board, "board", "wins.0.all")
    assert words("de", "Most wins") in text(board)
    assert words("ru", "Most wins") in privately(
        await club.press(club.cat, board, "board", "wins.0.all")
    )


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["ja", "en"])
async def test_a_ping_follows_the_person_pinged_even_after_a_restart(club, locale):
    club.locales[club.bob.id] = locale
    await deal_after_a_while(club, club.ann, club.bob)
    club.sql("UPDATE server_languages SET language = 'pl'")
    await club.play(club.ann, until=lambda: club.on_turn(club.bob))
    await club.restart()
    await club.wait(31)
    assert [labels(ping) for ping in club.pings(club.bob)] == [[words(locale, "My hand")]] * 2


async def test_a_challenge_is_in_the_opponents_language_if_that_is_known(club, abroad):
    await club.slash(club.ann, "help")
    await club.slash(club.dan, "help")
    for host, guest, locale in ((club.ann, club.dan, "en"), (club.bob, club.cat, "de")):
        challenge = (await club.slash(host, "challenge", opponent=guest)).response
        assert labels(challenge)[0] == words(locale, "Accept")


async def test_one_ping_for_several_people_speaks_to_each(club, abroad):
    await deal_after_a_while(club, club.ann, club.bob, club.cat)
    [deal] = club.pings(club.bob)
    assert deal.content.split("\n") == [
        f"<@{who.id}> {words(locale, 'Your game of Crazy Eights has started!')}"
        for who, locale in ((club.bob, "ja"), (club.cat, "ru"))
    ]


@pytest.mark.slow
async def test_a_rounds_pings_fit_with_every_language_at_once(club):
    sign_up = (await club.slash(club.ann, "tournament", table_size=2, threads=False)).response
    locales = [
        "de",
        "nl",
        "fr",
        "es-ES",
        "pt-BR",
        "it",
        "pl",
        "ru",
        "uk",
        "tr",
        "ja",
        "ko",
        "zh-CN",
    ]
    people = {club.member(f"p{number}"): locale for number, locale in enumerate(locales * 4)}
    for who, locale in people.items():
        club.locales[who.id] = locale
        await club.press(who, sign_up, "enter")
    await club.press(club.ann, sign_up, "begin")
    for who, locale in people.items():
        [ping] = club.pings(who)
        assert (
            words(locale, "Round {round} of the Crazy Eights tournament has started!", round=1)
            in ping.content
        )


async def test_a_refusal_and_the_picker_are_in_the_readers_language(club, abroad):
    await club.slash(club.ann, "help")
    refusal = words("ru", "You're not in a game here. `/eights hand` lists your games.")
    assert privately(await club.slash(club.cat, "leave")) == refusal
    choices = await club.cat.autocomplete(club.channel, "eights start", "rules", "")
    [duel] = [one for one in choices if one["value"] == "duel"]
    assert duel["name"].startswith("Дуэль")
    await club.slash(club.cat, "start", rules="дуэль")
    assert club.sql("SELECT preset FROM tables") == [("duel",)]


async def test_nobody_can_pass_for_the_reader_or_the_house_in_another_language(club, abroad):
    await club.slash(club.ann, "help")
    assert "Du \\(" in text(await club.lobby(club.ann, club.member("Du")))


async def test_a_language_is_stored_only_where_it_matters_and_is_forgotten(club):
    club.locales[club.bob.id] = "nl"
    await club.lobby(club.ann, club.bob)
    for who in (club.ann, club.bob):
        question = (await club.slash(who, "forget-me")).response
    assert club.sql("SELECT user_id, app_language FROM preferences") == [(club.bob.id, "nl")]
    await club.press(club.bob, question, "forget", "yes")
    assert not club.sql("SELECT * FROM preferences")


@pytest.mark.slow
@pytest.mark.parametrize("command", ["help", "leaderboard", "stats", "preferences", "hand"])
async def test_looking_something_up_in_another_language_stores_nobody(club, abroad, command):
    await club.slash(club.ann, command)
    assert not holding(club, club.ann)


async def test_choosing_a_preference_does_not_store_the_language_of_the_app(club, abroad):
    await prefer(club, club.ann, "fr")
    assert club.sql("SELECT language, app_language FROM preferences") == [("fr", "")]
    await prefer(club, club.ann, "auto")
    await club.wait(DAY)
    assert not holding(club, club.ann)


async def test_a_language_goes_with_the_last_server_and_a_choice_stays(club, abroad):
    await club.lobby(club.ann, club.bob)
    await prefer(club, club.bob, "fr")
    await club.unheard_if(False, club.env.backend.remove_guild, club.guild.id)
    assert club.sql("SELECT app_language FROM preferences") == [("de",), ("ja",)]
    await club.wait(31 * DAY)
    assert club.sql("SELECT user_id, language, app_language FROM preferences") == [
        (club.bob.id, "fr", "")
    ]


async def test_a_language_that_an_earlier_release_stored_for_an_onlooker_goes_at_start(club):
    club.sql(
        "INSERT INTO preferences (user_id, pings, colours, language, app_language) "
        "VALUES (?, 'usual', 'four', 'auto', 'de')",
        club.ann.id,
    )
    await club.restart()
    assert not holding(club, club.ann)


async def test_rules_cannot_be_saved_under_a_presets_title_in_any_language(club):
    rules = (await club.press(club.ann, await club.lobby(club.ann), "help")).response
    form = await club.press(club.ann, rules, "save")
    assert "my own games" in privately(await club.ann.submit_modal(form, {"name": "Дуэль"}))
