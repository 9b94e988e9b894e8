"""`crazy-eights verify`: checks that each recorded game is what its seed and the rules give."""

import re
from pathlib import Path
from typing import Annotated

import typer

from cli.record_file import Line, UnreadableFile, read_records
from cli.usage import refuse
from engine.game import Game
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
    games = failures = stopped = 0
    matches: list[str] = []
    try:
        for line in read_records(records):
            games += 1
            verdict = "and verifies"
            try:
                game = _verified(line)
            except RecordError as problem:
                failures += 1
                verdict = "but does not verify"
                typer.echo(f"Line {line.number}: {problem}")
            else:
                if game.outcome is None:
                    stopped += 1
                    typer.echo(f"Line {line.number}: {_where_it_stopped(game)}")
            if wanted and _has_fingerprint(line.record, wanted):
                matches.append(f"Line {line.number} has the fingerprint {wanted} {verdict}.")
    except UnreadableFile as error:
        typer.echo(str(error))
        raise typer.Exit(FAILED) from None
    except BrokenPipeError:
        raise  # from printing, not from reading; Typer ends quietly
    except OSError as error:
        refuse(f"Can't read {records}: {error.strerror}.")

    typer.echo(_summary(games, failures, stopped))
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


def _verified(line: Line) -> Game:
    if line.problem:
        raise RecordError(line.problem)
    return verify_record(line.record)


def _where_it_stopped(game: Game) -> str:
    """The seed can't show that a game stopped, so this is only the record's word."""
    noun = "move" if game.step == 1 else "moves"
    when = f"after {game.step:,} {noun} in all" if game.step else "before any move"
    return f"The record says that the game stopped early, in hand {game.deal.number}, {when}."


def _has_fingerprint(record: object, digits: str) -> bool:
    try:
        return isinstance(record, dict) and seed_hash(record_seed(record)).startswith(digits)
    except RecordError:
        return False


def _summary(games: int, failures: int, stopped: int) -> str:
    noun = "game" if games == 1 else "games"
    if failures:
        return f"{failures:,} of {games:,} {noun} failed verification."
    early = f" ({stopped:,} stopped early)" if stopped else ""
    return (
        f"Verified {games:,} {noun}{early}: "
        "every deal, move and score follows from the seed and rules."
    )
