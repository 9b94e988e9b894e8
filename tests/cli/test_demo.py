import asyncio
import os
import re
import sqlite3
import sys
import time
from contextlib import asynccontextmanager, closing, suppress
from functools import partial

import pytest
from playwright.async_api import TimeoutError as PlaywrightTimeout
from playwright.async_api import expect

from cli.demo.guests import GUESTS
from cli.demo.page import LANGUAGES
from engine.game import new_game
from engine.rules import PRESETS
from engine.shuffle import SEED_BYTES
from tests.browser import CHROMIUM, open_demo
from tests.manual import ROOT
from tests.wire import until

pytestmark = pytest.mark.skipif(
    CHROMIUM is None, reason="no Chromium or Chrome on PATH; set CHROMIUM to a browser's path"
)

MOVE = re.compile(r"_of_|Draw|Pass|Keep it|Spades|Hearts|Diamonds|Clubs")
PRIVATE = "Only you can see this"
FOX = 1456074443980800007
FOX_IS_AWAITED = """SELECT 1 FROM tables JOIN seats ON table_id = id
    JOIN players ON key = player_key WHERE name = 'Fox' AND phase = 'playing'"""
NOTE_LOCALES = """
from cli.demo import world
create = world.create_bot
async def on_interaction(interaction):
    with open("locales", "a") as file:
        print(interaction.user.name, interaction.locale, file=file)
def create_bot(settings):
    bot = create(settings)
    bot.add_listener(on_interaction)
    return bot
world.create_bot = create_bot"""

TWO_FRAMES = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
NOTE_MISSING_PICTURES = """() => {
    window.missing = new Set();
    new MutationObserver(() => {
        document.querySelectorAll(".media-unavailable").forEach((x) => missing.add(x.textContent));
        window.sawAThumbnail ||= Boolean(document.querySelector("img.component-thumbnail[src]"));
    }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["src"] });
}"""


@asynccontextmanager
async def running_demo(folder, prelude="pass"):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", f"{prelude}; from cli.main import app; app()", "demo"),
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        first_line = await asyncio.wait_for(process.stdout.readline(), 60)
        yield re.search(r"http://127\.0\.0\.1:\S+", first_line.decode())[0]
    finally:
        process.terminate()
        output, _ = await process.communicate()
    assert b"ERROR" not in output and b"Traceback" not in output, output.decode()


def query_in(folder, query):
    with closing(sqlite3.connect(folder / "crazy-eights-demo.db")) as database:
        return database.execute(query).fetchall()


@pytest.mark.slow
async def test_a_hand_is_played_in_the_browser_across_a_restart(tmp_path, monkeypatch):
    monkeypatch.setenv("HOUSE_PAUSE_SECONDS", "0")

    def hands_played():
        with closing(sqlite3.connect(tmp_path / "crazy-eights-demo.db")) as database:
            return database.execute("SELECT COUNT(DISTINCT hand) FROM scores").fetchone()[0]

    async with running_demo(tmp_path) as url, open_demo(url, width=390) as demo:
        await demo.command("challenge")
        await expect(demo.messages).to_contain_text(PRIVATE)
        await expect(demo.messages.get_by_alt_text("Your cards:")).to_be_visible(timeout=30_000)
        await demo.press("Help")
        await expect(demo.messages).to_contain_text("Fingerprint")
        fingerprint = re.search(r"[0-9a-f]{16}", await demo.messages.inner_text())[0]

    async with running_demo(tmp_path) as url, open_demo(url, width=390) as demo:
        await demo.command("hand")
        await demo.press("Help")
        await expect(demo.messages).to_contain_text(fingerprint)
        async with asyncio.timeout(240):
            while not hands_played():
                if await demo.button(MOVE).count():  # a forced move leaves nothing to press
                    await demo.press(MOVE)
                await asyncio.sleep(0.1)
        await expect(demo.messages).to_contain_text(re.compile(r"finished with|Nobody could play"))


@pytest.mark.slow
async def test_one_person_plays_a_tournament_with_the_guests_across_a_restart(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("HOUSE_PAUSE_SECONDS", "0")
    quick = (
        "from engine.tournament import tournament; tournament.USUAL_ROUNDS = 1;"
        "from cli.demo import guests; guests.THINKING_SECONDS = 0.1;"
        "from engine.tournament import rounds; rounds.BREAK_SECONDS = 1"
    )

    sql = partial(query_in, tmp_path)

    async with running_demo(tmp_path, quick) as url, open_demo(url) as demo:
        await demo.command("tournament")
        await expect(demo.messages).to_contain_text("Vole", timeout=30_000)
        await demo.press("Begin")
        await until(lambda: len(sql("SELECT * FROM tables")) == 3)

    async with running_demo(tmp_path, quick) as url, open_demo(url) as demo:
        async with asyncio.timeout(240):
            while sql("SELECT phase FROM tournaments") != [("over",)]:
                if await demo.button(MOVE).count():
                    await demo.press(MOVE)
                elif sql(FOX_IS_AWAITED) and not await demo.button("↻").count():
                    await demo.command("hand")
                await asyncio.sleep(0.1)
        await expect(demo.button("Again")).to_be_visible(timeout=30_000)
    assert sql("SELECT COUNT(*), COUNT(DISTINCT channel_id) FROM tables") == [(4, 1)]
    assert sql("SELECT COUNT(*) FROM moves WHERE mover = 'house'") == [(0,)]
    # Stored games name their players by these.
    assert sql("SELECT user_id FROM players WHERE name = 'Fox'") == [(FOX,)]


@pytest.mark.slow
async def test_three_guests_are_the_strangers_across_a_restart(tmp_path, monkeypatch):
    monkeypatch.setenv("HOUSE_PAUSE_SECONDS", "0")
    quick = "from cli.demo import guests; guests.THINKING_SECONDS = 0.1"
    sql = partial(query_in, tmp_path)

    async with running_demo(tmp_path, quick) as url, open_demo(url, width=390) as demo:
        await expect(demo.messages).to_contain_text("/eights play anywhere:True")
        await demo.fill_in("play")
        for option in ("anywhere", "True"):
            await demo.page.get_by_role("option").filter(has_text=option).first.click()
        await demo.send.click()
        await expect(demo.button("More")).to_be_visible(timeout=30_000)
        assert sql("SELECT COUNT(*) FROM players WHERE guild_id = -1") == [(4,)]
        hand = await demo.messages.locator("> *").last.inner_text()
        assert "You" in hand and not any(name in hand for name in GUESTS)

    async with running_demo(tmp_path, quick) as url, open_demo(url, width=390) as demo:
        await demo.command("hand")
        async with asyncio.timeout(240):
            while sql("SELECT 1 FROM tables WHERE phase != 'over'"):
                if await demo.button(MOVE).count():
                    await demo.press(MOVE)
                await asyncio.sleep(0.1)
        await expect(demo.button("Play again")).to_be_visible(timeout=30_000)
    assert sql("SELECT ending FROM tables WHERE kind = 'strangers'") == [("played_out",)]
    assert sql("SELECT COUNT(*) FROM moves WHERE mover = 'house'") == [(0,)]


@pytest.mark.slow
async def test_the_demo_notes_the_true_time_as_it_stops(tmp_path):
    started_at = time.time()
    async with running_demo(tmp_path):
        pass
    [(alive_at,)] = query_in(tmp_path, "SELECT alive_at FROM uptime")
    assert started_at <= alive_at <= time.time()


async def move_in(window, folder):
    """The step is in every button's id, so a move changes them all."""
    before = query_in(folder, "SELECT * FROM moves")
    while query_in(folder, "SELECT * FROM moves") == before:  # an eight takes two presses
        await window.press(MOVE)


@asynccontextmanager
async def at_a_table(tmp_path, monkeypatch):
    monkeypatch.setenv("HOUSE_PAUSE_SECONDS", "0")
    async with running_demo(tmp_path) as url, open_demo(url, width=390) as demo:
        await demo.command("challenge")
        await expect(demo.button(MOVE)).to_be_visible(timeout=30_000)
        await expect(demo.messages.locator("img[alt*='Fox']").first).to_be_visible(timeout=30_000)
        await demo.idle()
        yield demo


@pytest.mark.slow
async def test_a_press_on_a_hand_that_has_since_been_redrawn_is_answered(tmp_path, monkeypatch):
    async with at_a_table(tmp_path, monkeypatch) as demo:
        await demo.page.route("**/api/state", lambda route: None)  # it hears of nothing more
        other = await demo.second_window()
        await move_in(other, tmp_path)
        await demo.button("Help").click()
        await expect(other.messages).to_contain_text("How to play:", timeout=30_000)


@pytest.mark.slow
async def test_a_hand_is_not_rebuilt_under_a_finger(tmp_path, monkeypatch):
    async with at_a_table(tmp_path, monkeypatch) as demo:
        other = await demo.second_window()
        polls = asyncio.Queue()
        await demo.page.route("**/api/state", lambda route: polls.put_nowait(route), times=1)
        poll = await asyncio.wait_for(polls.get(), 30)
        await demo.button("Help").hover()
        await demo.page.mouse.down()
        await move_in(other, tmp_path)
        async with demo.page.expect_response("**/api/state"):  # the news, with the finger down
            await poll.fulfill(response=await poll.fetch())
        await demo.page.evaluate(TWO_FRAMES)
        await demo.page.mouse.up()
        await expect(demo.messages).to_contain_text("How to play:", timeout=30_000)


@pytest.mark.slow
async def test_presses_in_two_windows_at_once_are_both_answered(tmp_path, monkeypatch):
    async with at_a_table(tmp_path, monkeypatch) as demo:
        other = await demo.second_window()
        buttons = [await one.button("Help").element_handle() for one in (demo, other)]
        await asyncio.gather(*(one.dispatch_event("click") for one in buttons))
        await expect(demo.messages.get_by_text("How to play:")).to_have_count(2, timeout=30_000)


@pytest.mark.slow
async def test_every_picture_shows_during_a_tournament(tmp_path, monkeypatch):
    monkeypatch.setenv("HOUSE_PAUSE_SECONDS", "0")
    async with running_demo(tmp_path) as url, open_demo(url, width=390) as demo:
        await demo.page.evaluate(NOTE_MISSING_PICTURES)
        await demo.command("tournament")
        await expect(demo.messages).to_contain_text("Vole", timeout=30_000)
        await demo.press("Begin")
        await until(lambda: query_in(tmp_path, FOX_IS_AWAITED))
        await demo.command("hand")
        async with asyncio.timeout(240):
            while len(query_in(tmp_path, "SELECT * FROM moves")) < 30:
                if await demo.button(MOVE).count():
                    await demo.press(MOVE)
                await asyncio.sleep(0.1)
        assert await demo.page.evaluate("() => [...window.missing]") == []
        assert await demo.page.evaluate("() => window.sawAThumbnail")


async def scroll_to(demo, *, from_bottom):
    await demo.timeline.evaluate(
        """(box, gap) => {
            box.scrollTop = box.scrollHeight - box.clientHeight - gap;
            return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
        }""",
        from_bottom,
    )


@pytest.mark.slow
async def test_the_page_shows_the_top_of_a_reply_to_a_command_or_a_press(tmp_path):
    async with running_demo(tmp_path) as url, open_demo(url, width=390, height=480) as demo:
        await scroll_to(demo, from_bottom=10_000)
        await demo.command("challenge")
        hand = demo.messages.locator("article").filter(has_text=PRIVATE).first
        await expect(demo.messages.locator("img[alt*='Fox']").first).to_be_visible(timeout=30_000)
        await demo.idle()  # the table's picture has now pushed the hand down
        await expect(hand.get_by_text(PRIVATE)).to_be_in_viewport(ratio=1)
        await expect(hand).not_to_be_in_viewport(ratio=1)

        await demo.press("Help")
        await expect(demo.messages.get_by_text("How to play:")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
async def test_the_page_follows_others_only_from_near_the_bottom(tmp_path):
    async with running_demo(tmp_path) as url, open_demo(url, width=390, height=480) as demo:
        owl = await demo.second_window()
        await owl.view_as("Owl")

        await scroll_to(demo, from_bottom=40)
        await owl.say("Anyone for cards?")
        await expect(demo.messages.get_by_text("Anyone for cards?")).to_be_in_viewport(ratio=1)

        await scroll_to(demo, from_bottom=250)
        reading_at = await demo.timeline.evaluate("box => box.scrollTop")
        await owl.say("Nobody?")
        await expect(demo.messages).to_contain_text("Nobody?")
        await demo.idle()
        assert await demo.timeline.evaluate("box => box.scrollTop") == reading_at
        await expect(demo.page.get_by_role("button", name="New messages")).to_be_visible()


@pytest.mark.slow
async def test_send_stays_on_a_phones_screen_for_every_command(tmp_path):
    async with running_demo(tmp_path) as url, open_demo(url, width=390, height=700) as demo:
        await demo.box.press_sequentially("/eights")
        titles = demo.page.locator(".command-entry-title strong")
        await expect(titles.first).to_be_visible()
        commands = await titles.all_inner_texts()
        assert "/eights challenge" in commands
        for command in commands:
            await demo.box.fill(command)
            await demo.page.get_by_role("option").filter(has_text=command).first.click()
            await expect(demo.page.locator(".command-context")).to_contain_text(command)
            await expect(demo.send, command).to_be_in_viewport(ratio=1)
            await demo.page.locator(".command-context-close").click()


@pytest.mark.slow
async def test_each_viewer_keeps_a_language_and_the_bot_hears_it(tmp_path):
    async with running_demo(tmp_path, NOTE_LOCALES) as url, open_demo(url, width=390) as demo:
        await expect(demo.language.locator("option")).to_have_text(list(LANGUAGES.values()))
        await demo.speak("pt-BR")
        await demo.command("start")
        await demo.view_as("Owl")
        await expect(demo.language).to_have_value("en-US")
        await demo.command("stats")
        await demo.speak("ja")
        await demo.messages.get_by_role("button", name="Join").click()
        await demo.idle()
        for control in await demo.page.locator("#toolbar :is(select, button):visible").all():
            await expect(control).to_be_in_viewport(ratio=1)

        await demo.page.reload()
        await demo.idle()
        await expect(demo.language).to_have_value("pt-BR")

        address, key = url.split("#")
        for headers, query, status in [
            ({}, f"viewer={FOX}&locale=de", 401),
            ({"X-Simcord-Capability": key}, f"viewer={FOX}&locale=xx", 400),
            ({"X-Simcord-Capability": key}, "viewer=1&locale=de", 400),
        ]:
            refusal = await demo.page.request.post(f"{address}api/action?{query}", headers=headers)
            assert refusal.status == status
        await demo.command("stats")
    heard = (tmp_path / "locales").read_text().splitlines()
    assert heard[-4:] == ["Fox pt-BR", "Owl en-US", "Owl ja", "Fox pt-BR"]


FOXS_TABLES = """SELECT id, phase, rematch_of FROM tables JOIN seats ON table_id = id
    JOIN players ON key = player_key WHERE name = 'Fox' ORDER BY id"""
EAGER_GUESTS = "from cli.demo import guests; guests.THINKING_SECONDS, guests.REACTING = 0.1, 0.3"
HEIGHT_OF_THE_HAND = """() => [...document.querySelectorAll(".component-container")]
    .find((one) => one.textContent.includes("Your turn!")).getBoundingClientRect().height"""
A_GUEST_REACTS = re.compile(rf"({'|'.join(GUESTS)})[^\n]{{0,20}}?[😂😱👏]")


async def deal_with_three_guests(demo, folder):
    await demo.press(re.compile("^Play$"))
    await until(lambda: len(query_in(folder, "SELECT * FROM seats")) == 4)
    await demo.press("Start")
    await until(lambda: query_in(folder, FOX_IS_AWAITED))


@pytest.mark.slow
async def test_the_demo_opens_on_the_home_panel(tmp_path):
    async with running_demo(tmp_path) as url, open_demo(url, width=390) as demo:
        for label in ("Play", "Play the bot", "Daily", "Puzzle", "Learn"):
            await expect(demo.button(re.compile(f"^{label}$"))).to_be_in_viewport(ratio=1)


@pytest.mark.slow
async def test_guests_join_a_lobby_react_and_take_a_rematch(tmp_path, monkeypatch):
    monkeypatch.setenv("HOUSE_PAUSE_SECONDS", "0")
    sql = partial(query_in, tmp_path)
    async with running_demo(tmp_path, EAGER_GUESTS) as url, open_demo(url, width=390) as demo:
        await deal_with_three_guests(demo, tmp_path)
        await expect(demo.messages.get_by_text(A_GUEST_REACTS).first).to_be_visible(timeout=30_000)
        async with asyncio.timeout(400):
            while sql(FOX_IS_AWAITED):
                if await demo.button(MOVE).count():
                    with suppress(PlaywrightTimeout):  # the game ended, or the turn ran out
                        await demo.button(MOVE).click(timeout=5_000)
                    await demo.idle()
                await asyncio.sleep(0.1)
        await demo.press("Rematch")
        await until(lambda: sql(FOX_IS_AWAITED))
    (first, *_), (second, _, rematch_of) = sql(FOXS_TABLES)
    names = "SELECT name FROM seats JOIN players ON key = player_key WHERE table_id = {} ORDER BY 1"
    assert rematch_of == first and sql(names.format(second)) == sql(names.format(first))
    assert len({name for (name,) in sql(names.format(first))} & set(GUESTS)) == 3


@pytest.mark.slow
async def test_a_hand_of_seven_cards_at_four_seats_is_under_450_px_on_a_phone(tmp_path):
    """On its player's turn, and with a reaction on it."""
    seeds = (bytes([number]) * SEED_BYTES for number in range(256))
    games = (new_game(PRESETS["party"].rules, 4, seed) for seed in seeds)
    seed = next(game.seed for game in games if game.turn == 0 and game.choices.cards)
    prelude = f"""{EAGER_GUESTS}
from types import SimpleNamespace
from services import seeds
seeds.secrets = SimpleNamespace(token_bytes=lambda size: {seed!r})"""
    async with running_demo(tmp_path, prelude) as url, open_demo(url, width=390) as demo:
        await deal_with_three_guests(demo, tmp_path)
        hand = demo.messages.locator(".component-container").filter(has_text="Your turn!")
        await expect(hand.get_by_role("button", name="_of_")).to_have_count(7, timeout=30_000)
        await expect(hand).to_contain_text(A_GUEST_REACTS, timeout=30_000)
        assert (await hand.inner_text()).count("7 cards") == 4
        await demo.idle()
        height = await demo.page.evaluate(HEIGHT_OF_THE_HAND)
    assert 0 < height < 450
