"""What a translation must have in common with its English."""

import re
from collections.abc import Iterator, Mapping
from string import Formatter

from babel.messages import Catalog, Message

OPTION = "name of an option"
MISSING = "is not translated"
LONGEST_DESCRIPTION = 100  # of a command, and of a choice in a menu
# The places in the source whose messages are such descriptions.
COMMANDS = "commands"
_DESCRIBING = (COMMANDS, "rules/option_words", "common/ui/presets")


def faults(catalogue: Catalog) -> Iterator[tuple[Message, str]]:
    options = {str(one.id): str(one.string or one.id) for one in catalogue if one.context == OPTION}
    for message in catalogue:
        if message.id:
            for fault in _faults(message, catalogue.num_plurals, options):
                yield message, fault


def _is_a_free_name(english: str, name: str, options: Mapping[str, str]) -> bool:
    taken = {one for pair in options.items() if pair[0] != english for one in pair}
    return bool(re.fullmatch(r"[-\w]{1,32}", name)) and name == name.lower() and name not in taken


def _faults(message: Message, plurals: int, options: Mapping[str, str]) -> Iterator[str]:
    english = message.id if isinstance(message.id, str) else message.id[-1]
    forms = [message.string] if isinstance(message.string, str) else list(message.string or ())
    if message.fuzzy or not (forms and all(forms)):
        yield MISSING
        return
    if message.pluralizable and len(forms) != plurals:
        yield f"needs {plurals} plural forms"
    if message.context == OPTION and not _is_a_free_name(english, forms[0], options):
        yield "must be one word in lower case, unlike any other option's"
    is_described = any(place in _DESCRIBING for place, _ in message.locations)
    if is_described and max(map(len, forms)) > LONGEST_DESCRIPTION:
        yield f"must have at most {LONGEST_DESCRIPTION} letters"
    code = sorted(options.get(one, one) for one in _code(english))
    for form in forms:
        try:
            if _values(form) != _values(english):
                yield f"must have exactly these values: {sorted(_values(english))}"
        except ValueError:
            yield "has a stray brace"
        if sorted(_code(form)) != code:
            yield f"must have exactly these in backquotes: {code}"
        if _markdown(form) != _markdown(english):
            yield "must keep its markdown and line breaks"


def _values(text: str) -> set[str]:
    return {name + (spec or "") for _, name, spec, _ in Formatter().parse(text) if name is not None}


def _code(text: str) -> list[str]:
    return re.findall("`([^`]*)`", text)


def _markdown(text: str) -> tuple[object, ...]:
    line_starts = re.findall("^(#+ |- |)", text, re.MULTILINE)
    return line_starts, text.count("**") % 2, text.count("||"), text.count("](<")
