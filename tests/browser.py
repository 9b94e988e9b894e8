"""Drives the demo in Chromium, as a person would."""

import os
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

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

    async def idle(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")

    async def command(self, name):
        box = self.page.locator("#channel-composer-input")
        await box.press_sequentially(f"/eights {name}")
        await self.page.get_by_role("option").filter(has_text=f"eights {name}").first.click()
        await self.page.locator("#send-message").click()
        await self.idle()

    async def view_as(self, name):
        await self.page.locator("#viewer-picker").select_option(label=name)
        await self.idle()

    def button(self, label):
        return self.messages.get_by_role("button", name=label).last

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
