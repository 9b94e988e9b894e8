"""`python -m locales [CODE]` brings the catalogues up to date with the source, or begins one."""

from pathlib import Path
from typing import Annotated

import typer
from babel import UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from locales.faults import faults
from locales.template import template

FOLDER = Path(__file__).parent


def update(
    code: Annotated[
        str | None, typer.Argument(help="A language to add, such as sv or zh_TW.")
    ] = None,
) -> None:
    catalogues = {}
    for path in sorted(FOLDER.glob("*.po")):
        with path.open(encoding="utf-8-sig") as file:
            catalogues[path] = read_po(file, abort_invalid=True)
    if code:
        code = code.replace("-", "_")
        try:
            new = Catalog(code, header_comment="# Glossary", project="crazy-eights", fuzzy=False)
        except (ValueError, UnknownLocaleError):
            new = Catalog()
        if new.locale is None:
            raise typer.BadParameter(f"{code!r} is not the code of a language.")
        catalogues.setdefault(FOLDER / f"{code}.po", new)
    messages, found = template(), []
    for path, catalogue in catalogues.items():
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as binary:
            write_po(binary, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
        found += [f"{path.name}: {fault}" for fault in faults(catalogue)]
    typer.echo("\n".join(found) or f"All {len(catalogues)} catalogues are complete.")
    raise typer.Exit(bool(found))


if __name__ == "__main__":
    typer.run(update)
