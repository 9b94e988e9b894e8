"""Drives the demo in Chromium, as a person would."""

import os
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


class Demo:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list")
        self.timeline = page.locator("#channel-timeline")
        self.box = page.locator("#channel-composer-input")
        self.send = page.locator("#send-message")
        self.language = page.get_by_label("Language", exact=True)

    async def second_window(self):
        page = await self.page.context.browser.new_page()
        await page.goto(self.page.url)
        other = Demo(page)
        await other.idle()
        return other

    async def idle(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")

    async def fill_in(self, name):
        await self.box.press_sequentially(f"/eights {name}")
        await self.page.get_by_role("option").filter(has_text=f"eights {name}").first.click()

    async def command(self, name):
        await self.fill_in(name)
        await self.send.click()
        await self.idle()

    async def say(self, text):
        await self.box.fill(text)
        await self.send.click()
        await self.idle()

    async def view_as(self, name):
        await self.page.locator("#viewer-picker").select_option(label=name)
        await self.idle()

    async def speak(self, locale):
        """Sets the Discord language of whoever is being viewed as."""
        await self.language.select_option(locale)
        await expect(self.language).to_be_enabled()  # once the demo has stored it

    def button(self, label):
        """The last that can be pressed: a hand keeps a button for a card that doesn't fit."""
        return self.messages.get_by_role("button", name=label, disabled=False).last

    async def press(self, label):
        await self.button(label).click()
        await self.idle()


@asynccontextmanager
async def open_demo(url, width=1280, height=900, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = await browser.new_page(
            viewport={"width": width, "height": height}, device_scale_factor=scale
        )
        await page.goto(url)
        demo = Demo(page)
        await demo.idle()
        yield demo
        await browser.close()
