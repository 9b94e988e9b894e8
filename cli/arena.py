"""`crazy-eights arena`: plays the house levels against each other and reports how they did."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table

from cli.errors import usage_error
from cli.match import GameResult, Match, Player, play_match
from cli.standings import Standing, Standings, TeamStanding, by_team, tally
from engine.house import LEVELS
from engine.options import RulesError, as_text
from engine.record import written_options
from engine.rules import PRESETS, Rules

_WINS = ("Wins", "Win rate", "95% interval")
_TIMES = ("Median ms/move", "p99 ms/move")


def arena(
    *,
    preset: Annotated[
        str, typer.Option("--rules", metavar="PRESET", help=f"One of {', '.join(PRESETS)}.")
    ],
    changes: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="OPTION=VALUE", help="Change an option. May be repeated."),
    ] = None,
    players: Annotated[
        str,
        typer.Option(metavar="LEVEL,LEVEL", help=f"A level for each seat: {', '.join(LEVELS)}."),
    ],
    games: Annotated[int, typer.Option(metavar="N", help="How many games to play in all.")],
    seed: Annotated[int, typer.Option(metavar="S", help="The same number gives the same games.")],
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the games here, one record a line.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Play house levels against each other, and report win rates and the time per move."""
    preset = preset.lower()
    if preset not in PRESETS:
        usage_error(f"There is no preset {preset!r}; choose from {', '.join(PRESETS)}.")
    if games < 1:
        usage_error(f"--games must be at least 1, not {games}.")
    seated = _parse_players(players)
    rules = _parse_rules(preset, changes or [], len(seated))
    match = Match(preset, rules, seated, games, seed, keep_records=record is not None)

    progress = Console(stderr=True)
    with closing(play_match(match)) as played:
        results = track(
            played if record is None else _write_records(record, played),
            description="Playing",
            total=games,
            console=progress,
            transient=True,
            disable=not progress.is_terminal,
        )
        standings = tally(seated, results)
    if as_json:
        typer.echo(json.dumps(_as_json(match, standings)))
    else:
        _print_report(match, standings)


def _parse_players(levels: str) -> tuple[Player, ...]:
    names = [name.strip().lower() for name in levels.split(",")]
    for name in names:
        if name not in LEVELS:
            usage_error(f"There is no level {name!r}; choose from {', '.join(LEVELS)}.")
    return tuple(Player(name, LEVELS[name]) for name in names)


def _parse_rules(preset: str, changes: list[str], seats: int) -> Rules:
    rules, max_seats = PRESETS[preset].rules, PRESETS[preset].max_seats
    if seats > max_seats:
        usage_error(f"The {preset} preset seats at most {max_seats} players, not {seats}.")
    try:
        for change in changes:
            option, equals, value = change.partition("=")
            if not equals:
                usage_error(f"--set takes OPTION=VALUE, like reshuffle=true, not {change!r}.")
            rules = rules.changed({option.strip().lower(): value})
        rules.check(seats)
    except RulesError as error:
        usage_error(str(error))
    return rules


def _write_records(path: Path, results: Iterable[GameResult]) -> Iterator[GameResult]:
    # Opened before the first game, so that a wrong path fails at once.
    try:
        with path.open("w", encoding="utf-8", newline="\n") as file:
            for result in results:
                file.write(json.dumps(result.record) + "\n")
                yield result
    except OSError as error:
        usage_error(f"Can't write {path}: {error.strerror}.")


def _as_json(match: Match, standings: Standings) -> dict[str, object]:
    report = {
        "preset": match.preset,
        "rules": written_options(match.rules),
        "seed": match.seed,
        **standings._asdict(),
        "players": [player._asdict() for player in standings.players],
    }
    if match.rules.teams:
        report["teams"] = [team._asdict() for team in by_team(standings)]
    return report


def _print_report(match: Match, standings: Standings) -> None:
    typer.echo(_title(match))
    players = standings.players
    if match.rules.teams:
        _print_table(("Team", *_WINS), [(one.name, *_wins(one)) for one in by_team(standings)])
        _print_table(("Player", *_TIMES), [(one.name, *_times(one)) for one in players])
    else:
        rows = [(one.name, *_wins(one), *_times(one)) for one in players]
        _print_table(("Player", *_WINS, *_TIMES), rows)
    among = "between the teams" if match.rules.teams else "among the winners"
    typer.echo(f"Shared wins: {standings.shared:,} (split equally {among}).")
    typer.echo(f"Drawn games: {standings.drawn:,} (played by all, won by nobody).")
    if extra := match.games % (seats := match.rotations):
        typer.echo(
            f"The last seed was played from only {extra} of {seats} seats; "
            f"a multiple of {seats} games would be even."
        )


def _print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(headings[0], box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in headings[1:]:
        table.add_column(heading, justify="right")
    for row in rows:
        table.add_row(*row)
    Console().print(table)


def _wins(side: Standing | TeamStanding) -> list[str]:
    low, high = side.interval
    wins = f"{side.wins:,.2f}".rstrip("0").removesuffix(".")
    return [wins, f"{side.win_rate:.1%}", f"{low:.1%} to {high:.1%}"]


def _times(player: Standing) -> list[str]:
    return ["-" if ms is None else f"{ms:.4f}" for ms in (player.median_ms, player.p99_ms)]


def _title(match: Match) -> str:
    usual = PRESETS[match.preset].rules.as_json()
    changes = [
        f"{option}={as_text(value)}"
        for option, value in match.rules.as_json().items()
        if value != usual[option]
    ]
    rules = " ".join([match.preset, *changes])
    return (
        f"{match.games:,} {'game' if match.games == 1 else 'games'} of {rules}, seed {match.seed}"
    )
