"""`python -m tools.catalogues [CODE]` updates the catalogues from the source, or begins one."""

from pathlib import Path
from typing import Annotated

import typer
from babel.messages import Catalog
from babel.messages.pofile import write_po

from cogs.common.i18n import reading
from cogs.common.i18n.faults import faults
from tools.catalogues.template import template


def update(
    code: Annotated[str | None, typer.Argument(help="A language to add, such as sv.")] = None,
) -> None:
    catalogues: dict[Path, Catalog] = {}
    try:
        if code:
            path = reading.FOLDER / f"{code}.po"
            catalogues[path] = Catalog(
                reading.code_of(path),
                header_comment="# Glossary",
                project="crazy-eights",
                fuzzy=False,
            )
        catalogues |= {
            path: reading.read(path) for path in reading.paths() if reading.code_of(path)
        }
    except reading.Unreadable as error:
        typer.echo(f"{error}. Nothing was changed.")
        raise typer.Exit(1) from None
    messages, found = template(), []
    for path, catalogue in catalogues.items():
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as binary:
            write_po(binary, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
        found += [f"{path.name}: {message.id!r} {fault}" for message, fault in faults(catalogue)]
    typer.echo("\n".join(found) or f"All {len(catalogues)} catalogues are complete.")
    raise typer.Exit(bool(found))


if __name__ == "__main__":
    typer.run(update)
