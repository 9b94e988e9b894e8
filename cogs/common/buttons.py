"""Routes each press of a button, menu or form to the method that is declared for its verb."""

import inspect
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from functools import cache, partial
from itertools import zip_longest
from typing import Annotated, Any, NamedTuple, TypeVar, cast, get_args, get_origin

import discord
from discord import InteractionType
from discord.ext import commands
from pydantic import Field, TypeAdapter, ValidationError

from cogs.common.bot import Bot
from cogs.common.cooldowns import Rate
from cogs.common.i18n import say
from cogs.common.ids import PREFIX, QUESTION, ButtonId, parse_button_id
from cogs.common.interactions import run_handler
from cogs.common.reply import Reply
from cogs.common.ui.parts import Screen
from engine.refusals import Refusal

F = TypeVar("F", bound=Callable[..., Awaitable[None]])

# For a handler's parameters: the two numbers in a `ButtonId`.
Id = Annotated[int, "id"]
Step = Annotated[int, "step"]
Page = Step


class Loader(NamedTuple):
    """In `Annotated`, it finds what a button's id refers to, such as a table, for the handler."""

    load: Callable[[Bot, Reply, ButtonId], AbstractAsyncContextManager[object]]


class Handler:
    def __init__(self, method: Callable[..., Awaitable[None]], rate: Rate, answers: bool) -> None:
        self.rate = rate
        self._method = method
        self._answers_a_question = answers
        parameters = list(inspect.signature(method).parameters.values())[2:]
        self._sources = {one.name: source for one in parameters if (source := _source(one))}
        self._fields = [one for one in parameters if one.name not in self._sources]
        self.has_a_loader = any(isinstance(one, Loader) for one in self._sources.values())

    async def run(self, cog: "Feature", button: ButtonId, reply: Reply) -> None:
        reply.must_redraw |= self._answers_a_question or button.argument == QUESTION
        values = self._parse(button.argument)
        async with AsyncExitStack() as stack:
            for name, source in self._sources.items():
                if isinstance(source, Loader):
                    loading = source.load(cog.bot, reply, button)
                    values[name] = await stack.enter_async_context(loading)
                else:
                    values[name] = getattr(button, source, button)
            await self._method(cog, reply, **values)

    def _parse(self, argument: str) -> dict[str, object]:
        texts = argument.split(".", len(self._fields) - 1) if self._fields else []
        try:
            return {
                field.name: _adapter(field.annotation).validate_python(text)
                for field, text in zip_longest(self._fields, texts, fillvalue="")
                if isinstance(field, inspect.Parameter) and (text or field.default is field.empty)
            }
        except ValidationError:
            raise Refusal("unknown_button") from None


def _source(parameter: inspect.Parameter) -> Loader | str | None:
    """Where a parameter's value comes from. None stands for a field of the argument."""
    kind = parameter.annotation
    if kind is ButtonId:
        return "whole"
    return cast(Loader | str, get_args(kind)[1]) if get_origin(kind) is Annotated else None


@cache
def _adapter(kind: Any) -> TypeAdapter[object]:
    # SQLite takes no larger number.
    return TypeAdapter(Annotated[int, Field(ge=0, lt=2**63)] if kind is int else kind)


def on_button(
    *verbs: str, rate: Rate = Rate.PRESS, answers_a_question: bool = False
) -> Callable[[F], F]:
    """Declares a cog's method as the handler of these verbs, on buttons, menus and forms alike.

    It gets a `Reply`. Its other parameters are filled by their annotations: `Id`, `Step`, the whole
    `ButtonId`, or one with a `Loader`. The rest are the fields of the id's argument, which full
    stops separate. Set `answers_a_question` on a confirmation, so that an error replaces it.
    """

    def declare(method: F) -> F:
        handler = Handler(method, rate, answers_a_question)
        vars(method)["handlers"] = {(verb, handler.has_a_loader): handler for verb in verbs}
        return method

    return declare


class Feature(commands.Cog):
    """The base of every cog here."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        # By verb, and whether the id must refer to something.
        self.handlers: dict[tuple[str, bool], Handler] = {}
        for member in vars(type(self)).values():
            self.handlers |= getattr(member, "handlers", {})


class ButtonRouter(Feature):
    """The one listener for presses. It trusts nothing but Discord's word on who pressed."""

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction[Bot]) -> None:
        is_a_press = interaction.type in (InteractionType.component, InteractionType.modal_submit)
        # Any other id is left to the cog that made it.
        if is_a_press and (interaction.custom_id or "").startswith(f"{PREFIX}:"):
            button = parse_button_id(interaction.custom_id or "")
            if button and (found := self.find(button)):
                cog, handler = found
                await run_handler(interaction, handler.rate, partial(handler.run, cog, button))
            else:
                await run_handler(interaction, Rate.PRESS, _unknown)

    def find(self, button: ButtonId) -> tuple[Feature, Handler] | None:
        """A verb can have two handlers: `set` edits a lobby, or with id 0 the server's defaults."""
        for key in (button.verb, button.id != 0), (button.verb, False):
            for cog in self.bot.cogs.values():
                if isinstance(cog, Feature) and key in cog.handlers:
                    return cog, cog.handlers[key]
        return None

    @on_button("cancel")
    async def cancel(self, reply: Reply) -> None:
        await reply.replace_or_tell(Screen(say("Cancelled.")))


async def _unknown(reply: Reply) -> None:
    raise Refusal("unknown_button")
