import ast
from pathlib import Path
from string import Formatter
from typing import get_args

from cogs.common.refusals import SENTENCES
from engine.refusals import RefusalReason

ROOT = Path(__file__).parents[2]


def test_every_reason_has_its_sentence():
    assert set(SENTENCES) == set(get_args(RefusalReason))


def test_every_refusal_brings_the_values_that_its_sentence_needs():
    given = [
        (call.args[0].value, {keyword.arg for keyword in call.keywords})
        for package in ("cogs", "services", "storage", "engine")
        for path in (ROOT / package).rglob("*.py")
        for call in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Refusal"
        if isinstance(call.args[0], ast.Constant)
    ]
    assert len(given) > 40
    for reason, values in given:
        assert values == {
            name for _, name, *_ in Formatter().parse(SENTENCES[reason].args[0]) if name
        }
