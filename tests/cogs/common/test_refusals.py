import ast
from string import Formatter
from typing import get_args

from cogs.common.refusals import SENTENCES
from engine.rules import Conflict
from tests.manual import ROOT

SOURCES = [
    path
    for name in ("cogs", "services", "storage", "engine")
    for path in (ROOT / name).rglob("*.py")
]


def test_every_sentence_has_a_reason_that_is_given_somewhere():
    source = "".join(path.read_text("utf-8") for path in SOURCES if path.name != "refusals.py")
    assert [one for one in SENTENCES if f'"{one}"' not in source] == ["table_over"]  # `TableOver`


def test_every_contradiction_in_the_rules_has_its_sentence():
    assert set(get_args(Conflict)) <= set(SENTENCES)


def test_every_refusal_brings_the_values_that_its_sentence_needs():
    given = [
        (reason.value, {keyword.arg for keyword in call.keywords})
        for path in SOURCES
        for call in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Refusal"
        for reason in (call.args[0], *ast.iter_child_nodes(call.args[0]))  # or `a if x else b`
        if isinstance(reason, ast.Constant)
    ]
    assert len(given) > 40
    for reason, values in given:
        assert values == {
            name for _, name, *_ in Formatter().parse(SENTENCES[reason].args[0]) if name
        }
