"""The pieces that every screen is put together from."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from operator import itemgetter
from typing import Any, Self, TypeVar

import discord
from discord import ButtonStyle, ui

from cogs.common.command_links import CommandLinks
from cogs.common.i18n import say
from cogs.common.ids import ButtonId

TEXT_LIMIT = 4000
LONGEST_ALT_TEXT = 1024
LONGEST_LABEL = 80
LONGEST_IN_A_FORM = 45
BUTTONS_PER_ROW = 3  # more wrap on a phone, with an emoji and a label each

GREEN = discord.Colour(0x23A559)
GOLD = discord.Colour(0xF0B232)
BLURPLE = discord.Colour.blurple()
GREY = discord.Colour(0x80848E)

T = TypeVar("T")
Part = ui.Item[Any]
Button = ui.Button[Any]


class Screen(ui.LayoutView):
    """One message: a container of text and controls. Empty parts are left out."""

    def __init__(self, *parts: Part | str | None, accent: discord.Colour | None = None) -> None:
        super().__init__(timeout=None)
        items = (ui.TextDisplay(part) if isinstance(part, str) else part for part in parts if part)
        self.add_item(ui.Container(*items, accent_colour=accent))
        self.stop()  # presses are routed by id, so discord.py need not keep it

    def cut_to_fit(self) -> Self:
        """Drops lines until the text fits Discord's limit: small print first, longest first."""
        while self.content_length() > TEXT_LIMIT:
            texts = [item for item in self.walk_children() if isinstance(item, ui.TextDisplay)]
            _, _, item, line = max(
                (
                    (line.startswith("-# "), len(line), item, line)
                    for item in texts
                    for line in item.content.split("\n")
                    if line != "…"
                ),
                key=itemgetter(0, 1),
            )
            item.content = lines(*(one for one in item.content.split("\n") if one != line)) or "…"
        return self


class Ping(ui.View):
    """Plain text over a row of buttons. A `Screen` would make a notification with no words."""

    def __init__(self, content: str, *buttons: Button, role_id: int | None = None) -> None:
        super().__init__(timeout=None)
        self.content = content
        self.role_id = role_id  # the one role that it may ping
        for one in buttons:
            self.add_item(one)
        self.stop()


def lines(*texts: str | None) -> str:
    return "\n".join(filter(None, texts))


def small(*texts: str | None) -> str:
    joined = "\n-# ".join(filter(None, texts))
    return joined and f"-# {joined}"


def dotted(*texts: str | None) -> str:
    return " · ".join(filter(None, texts))


def button(
    label: str | None,
    press: ButtonId,
    style: ButtonStyle = ButtonStyle.secondary,
    emoji: discord.PartialEmoji | str | None = None,
    *,
    disabled: bool = False,
) -> Button:
    label = label and label[:LONGEST_LABEL]
    return ui.Button(label=label, custom_id=str(press), style=style, emoji=emoji, disabled=disabled)


def tab(label: str, press: ButtonId, *, chosen: bool) -> Button:
    return button(label, press, ButtonStyle.primary if chosen else ButtonStyle.secondary)


def row(*controls: Part | None) -> Part | None:
    present = [control for control in controls if control]
    return ui.ActionRow(*present) if present else None


def rows(buttons: Sequence[Button], width: int = BUTTONS_PER_ROW) -> Iterable[Part | None]:
    return (row(*buttons[start : start + width]) for start in range(0, len(buttons), width))


def pager(
    entries: Sequence[T], page: int, size: int, press: ButtonId
) -> tuple[Sequence[T], Part | None]:
    """A page of `entries`, and buttons to those beside it, which have their page as the step."""
    page = max(0, min(page, (len(entries) - 1) // size))
    has_next = (page + 1) * size < len(entries)
    return entries[page * size : (page + 1) * size], row(
        button(say("Previous"), press._replace(step=page - 1)) if page else None,
        button(say("Next"), press._replace(step=page + 1)) if has_next else None,
    )


def question(text: str, label: str, yes: ButtonId) -> Screen:
    """Asks before something that can't be undone."""
    return Screen(
        text, row(button(label, yes, ButtonStyle.danger), button(say("Cancel"), ButtonId("cancel")))
    )


def form(title: str, press: ButtonId, label: str, hint: str, longest: int) -> ui.Modal:
    """One box to type in. The answer comes back under the id of `press`."""
    modal = ui.Modal(title=title[:LONGEST_IN_A_FORM], custom_id=str(press))
    box = ui.TextInput[ui.Modal](custom_id="name", max_length=longest)
    modal.add_item(ui.Label(text=label[:LONGEST_IN_A_FORM], description=hint[:100], component=box))
    modal.stop()
    return modal


def learn_button() -> Button:
    return button(say("New? Learn in 3 minutes"), ButtonId("learn"), ButtonStyle.success)


def picture(png: bytes, name: str, alt_text: str) -> tuple[Part, discord.File]:
    """A picture shows only if the file is sent along with the part that names it."""
    file = discord.File(BytesIO(png), name, description=alt_text)
    return ui.MediaGallery(discord.MediaGalleryItem(file, description=alt_text)), file


Content = str | Ping | Screen


def send_options(what: Content, links: CommandLinks, pinging: Iterable[int] = ()) -> dict[str, Any]:
    """The arguments for discord.py. An edit would not use the client's own `allowed_mentions`."""
    users = [discord.Object(user_id) for user_id in pinging]
    roles = [discord.Object(what.role_id)] if isinstance(what, Ping) and what.role_id else []
    mentions = discord.AllowedMentions(
        everyone=False, roles=roles or False, replied_user=False, users=users or False
    )
    if isinstance(what, str):
        return {"content": links.apply(what), "allowed_mentions": mentions}
    if isinstance(what, Ping):
        return {"content": links.apply(what.content), "view": what, "allowed_mentions": mentions}
    for item in what.walk_children():
        if isinstance(item, ui.TextDisplay):
            item.content = links.apply(item.content)
    return {"content": None, "view": what.cut_to_fit(), "allowed_mentions": mentions}
