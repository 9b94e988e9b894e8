"""What a translation must have in common with its English."""

import re
from collections.abc import Iterator, Mapping
from string import Formatter

from babel.messages import Catalog, Message

OPTION = "name of an option"


def faults(catalogue: Catalog) -> Iterator[str]:
    options = {str(one.id): str(one.string) for one in catalogue if one.context == OPTION}
    for message in catalogue:
        if message.id:
            for fault in _faults(message, catalogue.num_plurals, options):
                yield f"{message.id!r} {fault}"


def _faults(message: Message, plurals: int, options: Mapping[str, str]) -> Iterator[str]:
    english = message.id if isinstance(message.id, str) else message.id[-1]
    forms = [message.string] if isinstance(message.string, str) else list(message.string or ())
    if message.fuzzy or not (forms and all(forms)):
        yield "is not translated"
        return
    if message.pluralizable and len(forms) != plurals:
        yield f"needs {plurals} plural forms"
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
