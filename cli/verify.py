"""`crazy-eights verify`: checks that each recorded game is what its seed and the rules give."""

import re
from pathlib import Path
from typing import Annotated

import typer

from cli.errors import usage_error
from cli.record_file import UnreadableFile, read_records
from engine.game import Game
from engine.shuffle import seed_hash
from engine.verify import RecordError, record_seed, verify_record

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
    wanted = None if fingerprint is None else _parse_fingerprint(fingerprint)
    games = failures = stopped = 0
    matches: list[str] = []
    try:
        for line in read_records(records):
            games += 1
            verdict = "and verifies"
            try:
                if line.problem:
                    raise RecordError(line.problem)
                game = verify_record(line.record)
            except RecordError as problem:
                failures += 1
                verdict = "but does not verify"
                typer.echo(f"Line {line.number}: {problem}")
            else:
                if game.outcome is None:
                    stopped += 1
                    typer.echo(f"Line {line.number}: {_describe_early_stop(game)}")
            if wanted and _has_fingerprint(line.record, wanted):
                matches.append(f"Line {line.number} has the fingerprint {wanted} {verdict}.")
    except UnreadableFile as error:
        typer.echo(str(error))
        raise typer.Exit(1) from None
    except BrokenPipeError:
        raise  # from printing, not from reading; Typer ends quietly
    except OSError as error:
        usage_error(f"Can't read {records}: {error.strerror}.")

    typer.echo(_summary(games, failures, stopped))
    if wanted:
        typer.echo("\n".join(matches) or f"No record in {records} has the fingerprint {wanted}.")
    if failures or (wanted and not matches):
        raise typer.Exit(1)


def _parse_fingerprint(fingerprint: str) -> str:
    digits = fingerprint.strip().lower()
    if not re.fullmatch(f"[0-9a-f]{{{SHORTEST_FINGERPRINT},64}}", digits):
        usage_error(
            f"--fingerprint takes {SHORTEST_FINGERPRINT} to 64 hex digits, "
            f"as shown on the table, not {fingerprint!r}."
        )
    return digits


def _describe_early_stop(game: Game) -> str:
    """A replay can't prove that a game stopped here, so this only quotes the record."""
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
