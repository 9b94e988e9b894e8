"""Markdown survives translation. The demo's page is drawn by markdown-it-py too."""

from collections import defaultdict

import pytest
from babel.messages import Catalog
from markdown_it import MarkdownIt

from cogs.common.i18n import compiled, reading, say, say_n, use_locale
from cogs.common.ui.names import escaped
from cogs.stats import achievement_announcement
from tools.catalogues.template import template

MARKDOWN = MarkdownIt("default", {"html": False})
# An emoji, a card as text, a name, quotes, and what usually comes: a word.
VALUES = ["<:two_of_clubs:1>", "`2♣`", escaped("(ann)"), "「あ。」", "ann"]


def rendered(text):
    return MARKDOWN.renderInline(text).replace("\N{WORD JOINER}", "")


def with_stray_markers(messages):
    filled = {
        text.format_map(defaultdict(lambda value=value: value))
        for text in messages
        for value in VALUES
    }
    return sorted(one for one in filled if any(x in rendered(one) for x in ("*", "__", "~~")))


@pytest.mark.slow
@pytest.mark.parametrize("path", reading.paths(), ids=lambda path: path.stem)
def test_no_translation_shows_a_stray_marker(path):
    catalogue = compiled(reading.code_of(path), reading.read(path)).catalogue
    said = set()
    for one in list(reading.read(path))[1:]:
        if not one.pluralizable:
            say_it = catalogue.pgettext if one.context else catalogue.gettext
            said.add(say_it(*filter(None, [one.context, one.id])))
            continue
        say_it = catalogue.npgettext if one.context else catalogue.ngettext
        said |= {say_it(*filter(None, [one.context, *one.id]), count) for count in (1, 2, 5)}
    assert any("**" in one for one in said)
    assert with_stray_markers(said) == []


@pytest.mark.slow
def test_no_english_shows_a_stray_marker():
    ids = [one.id if one.pluralizable else [one.id] for one in template()]
    assert with_stray_markers(text for forms in ids for text in forms) == []


def japanese(messages):
    catalogue = Catalog("ja", fuzzy=False)
    for english, translation in messages.items():
        catalogue.add(english, translation)
    return use_locale(compiled("ja", catalogue))


@pytest.mark.parametrize(
    ("translation", "shown"),
    [
        ("なら**{cards}を出す**と", "なら<strong>(2)を出す</strong>と"),
        ("なら**出す{cards}**と", "なら<strong>出す(2)</strong>と"),
        (
            "は**「あ」**と**い。**で{cards}",
            "は<strong>「あ」</strong>と<strong>い。</strong>で(2)",
        ),
    ],
)
def test_bold_covers_just_what_the_translator_marked(translation, shown):
    plural = "**{count}** {cards}", "**{count}** of {cards}"
    with japanese({"**Play {cards}**": translation, plural: (translation + "{count}",)}):
        assert rendered(say("**Play {cards}**", cards="(2)")) == shown
        assert rendered(say_n(*plural, 3, cards="(2)")) == shown + "3"


def test_an_achievements_title_is_bold_whatever_it_is_translated_as():
    with japanese({"Champion": "「王者」", "You earned {titles}.": "実績{titles}を獲得。"}):
        line = achievement_announcement([(None, ["title"])])
    assert "実績<strong>「王者」</strong>を獲得。" in rendered(line)
