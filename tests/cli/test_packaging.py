"""The ways to install the bot agree with each other."""

import re
import tomllib

from engine import __version__
from tests.manual import ROOT


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def lines(name):
    return [line for line in read(name).splitlines() if line and not line.startswith("#")]


def package(requirement):
    return re.sub(r"[_.]", "-", re.match(r"[\w.-]+", requirement)[0].lower())


PYPROJECT = tomllib.loads(read("pyproject.toml"))


def test_requirements_txt_installs_the_projects_dependencies_at_their_pins():
    dependencies = PYPROJECT["project"]["dependencies"]
    assert lines("requirements.txt") == ["-c constraints.txt", *dependencies]
    assert set(map(package, dependencies)) <= set(map(package, lines("constraints.txt")))


def test_the_image_is_given_all_that_the_wheel_is_built_from():
    project, wheel = PYPROJECT["project"], PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = {project["readme"], *project["license-files"], *wheel["only-include"]}
    assert {f"!{name}" for name in needed} <= set(lines(".dockerignore"))


def test_the_changelog_begins_with_this_version():
    assert re.search(r"^## (.*)", read("CHANGELOG.md"), re.MULTILINE)[1] == __version__
