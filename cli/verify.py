"""`crazy-eights verify`: checks that each recorded game is what its seed and the rules give."""

import re
from pathlib import Path
from typing import Annotated

import typer

from cli.record_file import Line, UnreadableFile, read_records
from cli.usage import refuse
from engine.shuffle import seed_hash
from engine.verify import RecordError, record_seed, verify_record

FAILED = 1
SHORTEST_FINGERPRINT = 8


def verify(
    records: Annotated[
        Path, typer.Argument(metavar="RECORDS", help="A file of game records, one game a line.")
    ],
    fingerprint: Annotated[
        str | None,
        typer.Option(
            metavar="HEX", help="The fingerprint that the table showed: a record must match it."
        ),
    ] = None,
) -> None:
    """Replay game records from their seeds, and name the first event that is wrong."""
    wanted = None if fingerprint is None else _hex_digits(fingerprint)
    games = failures = 0
    matches: list[str] = []
    try:
        for line in read_records(records):
            games += 1
            if problem := _problem(line):
                failures += 1
                typer.echo(f"Line {line.number}: {problem}")
            if wanted and _has_fingerprint(line.record, wanted):
                verdict = "but does not verify" if problem else "and verifies"
                matches.append(f"Line {line.number} has the fingerprint {wanted} {verdict}.")
    except UnreadableFile as error:
        typer.echo(str(error))
        raise typer.Exit(FAILED) from None
    except BrokenPipeError:
        raise  # from printing, not from reading; Typer ends quietly
    except OSError as error:
        refuse(f"Can't read {records}: {error.strerror}.")

    typer.echo(_summary(games, failures))
    if wanted:
        typer.echo("\n".join(matches) or f"No record in {records} has the fingerprint {wanted}.")
    if failures or (wanted and not matches):
        raise typer.Exit(FAILED)


def _hex_digits(fingerprint: str) -> str:
    digits = fingerprint.strip().lower()
    if not re.fullmatch(f"[0-9a-f]{{{SHORTEST_FINGERPRINT},64}}", digits):
        refuse(
            f"--fingerprint takes {SHORTEST_FINGERPRINT} to 64 hex digits, "
            f"as shown on the table, not {fingerprint!r}."
        )
    return digits


def _problem(line: Line) -> str | None:
    if line.problem:
        return line.problem
    try:
        verify_record(line.record)
    except RecordError as error:
        return str(error)
    return None


def _has_fingerprint(record: object, digits: str) -> bool:
    try:
        return isinstance(record, dict) and seed_hash(record_seed(record)).startswith(digits)
    except RecordError:
        return False


def _summary(games: int, failures: int) -> str:
    noun = "game" if games == 1 else "games"
    if failures:
        return f"{failures:,} of {games:,} {noun} failed verification."
    return f"Verified {games:,} {noun}: every deal, move and score follows from the seed and rules."
