"""Each benchmark still runs. What it measures at these sizes means nothing."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("command", "printed"),
    [
        ("load restart --size 4", "after a restart"),
        ("boards --results 2000", "stats"),
    ],
)
def test_a_benchmark_runs(command, printed):
    finished = subprocess.run(
        [sys.executable, "-m", *f"benchmarks.{command}".split()],
        cwd=Path(__file__).parents[1],
        capture_output=True,
        text=True,
        timeout=300,
        check=True,
    )
    assert printed in finished.stdout
