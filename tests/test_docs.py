"""The manual names every command, option and setting that there is, and no other.

Its links all lead somewhere.
"""

import re

import typer

from bot import Settings
from cli.main import app
from engine.powers import EFFECTS
from engine.rules import OPTIONS, PRESETS, Rules
from tests.manual import read
from tools.catalogues.template import ROOT

MANUAL = "\n".join(map(read, ["README.md", *sorted(ROOT.glob("docs/*.md"))]))
BLOCK = re.compile(r"^```.*?^```", re.DOTALL | re.MULTILINE)
# Each span of code, and each line of a block with the indented lines that continue it.
CODE = [
    *re.findall(r"`([^`]+)`", BLOCK.sub("", MANUAL)),
    *(line for block in BLOCK.findall(MANUAL) for line in re.split(r"\n(?=\S)", block)),
]


def uses(program):
    """Each command that the manual gives to `program`, with what follows it."""
    pattern = re.compile(rf"(?:\$ )?(?:\S*bin/)?{program} ([a-z][a-z-]*)(.*)", re.DOTALL)
    return [found.groups() for code in CODE if (found := pattern.fullmatch(code))]


async def test_the_slash_commands_and_their_options_are_those_in_the_guide(club):
    every = club.env.bot.tree.walk_commands()
    commands = {one.qualified_name: one for one in every if one.name != "eights"}
    rows = re.findall(r"^\| `/(eights[ -][a-z-]+)([^`]*)`", read("docs/playing.md"), re.MULTILINE)
    assert {name: re.findall(r"\[(\w+)\]", options) for name, options in rows} == {
        name: [option.name for option in command.parameters] for name, command in commands.items()
    }
    named = set(re.findall(r"`/(eights[ -][a-z-]+)", MANUAL))
    example = {"eights roll"}  # the command that docs/new-feature.md adds
    assert named - example == set(commands)


def test_the_terminal_commands_and_their_flags_are_those_in_the_manual():
    documented = {}
    for name, rest in uses("crazy-eights"):
        documented.setdefault(name, set()).update(re.findall(r"--[a-z-]+", rest))
    assert documented == {
        name: {flag for option in command.params for flag in option.opts if flag.startswith("--")}
        for name, command in typer.main.get_command(app).commands.items()
    }


def table_of_rules(heading):
    """The rows under that heading, by the name in their first cell."""
    section = read("docs/rules.md").split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"^\| `(\w+)`(.*)", section, re.MULTILINE)


def test_the_rules_name_exactly_the_options_and_effects_that_there_are():
    assert sorted(name for name, _ in table_of_rules("Options")) == sorted(OPTIONS)
    effects = [name for name, effect in EFFECTS.items() if effect.draw < 2]  # draw1 heads a range
    assert [name for name, _ in table_of_rules("Powers")] == effects


def test_the_rules_give_exactly_the_presets_that_there_are_with_their_options():
    documented = {}
    for name, row in table_of_rules("Presets"):
        draw, scoring, *others = re.findall(r"`(.+?)`", row)
        options = dict(one.split("=") if "=" in one else (one, True) for one in others)
        documented[name] = Rules().changed(options | {"draw": draw, "scoring": scoring})
    assert documented == {name: preset.rules for name, preset in PRESETS.items()}


def test_the_manual_names_only_real_make_targets():
    targets = re.search(r"^\.PHONY: (.*)", read("Makefile"), re.MULTILINE)[1].split()
    assert {name for name, _ in uses("make")} <= set(targets)


def test_the_settings_and_their_defaults_are_those_on_the_hosting_page_and_in_the_example():
    real = {
        name.upper(): "" if field.default is None else str(field.default)
        for name, field in Settings.model_fields.items()
    }
    row = r"^\| `([A-Z_]+)` \| (?:none|`(.*?)`) \|"
    assert dict(re.findall(row, read("docs/hosting.md"), re.MULTILINE)) == real
    assert dict(re.findall(r"^(?:# )?([A-Z_]+)=(.*)", read(".env.example"), re.MULTILINE)) == real


def prose(page):
    return BLOCK.sub("", read(page))


def anchors(page):
    """GitHub's: each heading in lower case, with hyphens for spaces and no other punctuation."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_every_relative_link_and_anchor_resolves():
    links = [
        (page, link)
        for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
        for link in re.findall(r'(?:\]\(|src=")([^)"\s]+)', prose(page))
        if not re.match(r"[a-z]+:", link)
    ]
    assert links
    assert [(page.name, link) for page, link in links if not resolves(page, link)] == []
