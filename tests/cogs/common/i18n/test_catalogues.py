"""Each catalogue is whole, and no words get round them."""

import ast
import re

import pytest
import regex
from babel.messages import Catalog
from discord import Locale
from typer import Exit

from cogs.common import i18n
from cogs.common.i18n import compiled, language_for, own_name, reading, say_n, use_locale
from cogs.common.i18n.faults import faults
from cogs.common.i18n.reading import read
from cogs.common.ui.names import BOT_NAMES
from tests.cogs.lobby.support import registered
from tests.tour import Tour
from tools.catalogues import __main__ as tool
from tools.catalogues.template import ROOT, template

CATALOGUES = reading.paths()
SHIPPED = [
    "de",
    "nl",
    "fr",
    "es-ES",
    "es-419",
    "pt-BR",
    "it",
    "pl",
    "ru",
    "uk",
    "tr",
    "ja",
    "ko",
    "zh-CN",
]
each_catalogue = pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)


@pytest.fixture(scope="module")
def messages():
    return template()


@pytest.mark.slow
@each_catalogue
def test_a_catalogue_has_every_message_and_no_other_and_a_glossary(path, messages):
    catalogue = read(path)
    assert {(one.context, one.id) for one in catalogue} == {
        (one.context, one.id) for one in messages
    }
    assert list(faults(catalogue)) == []
    assert "Glossary" in catalogue.header_comment


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("Pass", "", "not translated"),
        ("Draw {number}", "Zieh {zahl}", "these values"),
        ("Draw {number}", "Zieh {number", "stray brace"),
        (("{count} card", "{count} cards"), ("eine Karte", "{count} Karten"), "these values"),
        (("{count} card", "{count} cards"), ("{count} Karten",), "2 plural forms"),
        ("Use `/eights hand`", "Nimm `/achten hand`", "backquotes"),
        ("Leave `level` empty", "Lass `level` leer", "backquotes"),
        ("### Review", "Rückblick", "markdown"),
    ],
)
def test_a_faulty_translation_is_found(english, translation, fault):
    catalogue = Catalog("de")
    catalogue.add("level", "stufe", context="name of an option")
    catalogue.add(english, translation)
    [(_, found)] = faults(catalogue)
    assert fault in found


@pytest.mark.slow
def test_a_language_is_added_with_one_file(tmp_path, monkeypatch, messages, capsys):
    monkeypatch.setattr(reading, "FOLDER", tmp_path)
    with pytest.raises(Exit):
        tool.update("sv")
    assert capsys.readouterr().out.count("is not translated") == len(messages)
    catalogue = read(tmp_path / "sv.po")
    catalogue["{count} card"].string = "{count} kort", "{count} kort"
    with use_locale(compiled("sv", catalogue)):
        assert say_n("{count} card", "{count} cards", 2) == "2 kort"
        assert say_n("{count} pt", "{count} pts", 2) == "2 pts"
        assert own_name(i18n.current_language()) == "svenska"


@pytest.mark.parametrize("name", ["Beginnt in", "Stufe", "stufe", "level"])
def test_an_options_name_must_be_one_that_discord_takes(name):
    catalogue = Catalog("de")
    catalogue.add("level", "stufe", context="name of an option")
    catalogue.add("starts_in", name, context="name of an option")
    assert "starts_in" in [message.id for message, _ in faults(catalogue)]


@pytest.mark.parametrize(
    ("name", "edit", "said", "logged"),
    [
        ("de.po", lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"), "2 Karten", ""),
        ("de-AT.po", bytes, "2 Karten", ""),
        (".#de.po", bytes, "2 cards", ""),
        ("de.po", lambda text: text.replace(b"{count} Karten", b"{n} Karten"), "2 cards", "values"),
        ("de.po", lambda text: text.replace(b'Karten"', b"Karten"), "2 cards", "closing quote"),
        ("de.po", lambda text: text.decode().encode("cp1252", "ignore"), "2 cards", "UTF-8"),
        ("de - Copy.po", bytes, "2 cards", "de - Copy.po is not named after a language"),
    ],
)
def test_an_edited_catalogue_works_or_is_explained_and_never_stops_the_bot(
    tmp_path, monkeypatch, caplog, name, edit, said, logged
):
    (tmp_path / name).write_bytes(edit((reading.FOLDER / "de.po").read_bytes()))
    monkeypatch.setattr(reading, "FOLDER", tmp_path)
    *_, last = i18n.languages.__wrapped__().values()
    with use_locale(last):
        assert say_n("{count} card", "{count} cards", 2) == said
    assert logged in caplog.text and bool(logged) == bool(caplog.text)


def test_no_two_languages_have_one_name():
    assert len(set(map(own_name, i18n.languages().values()))) == len(CATALOGUES) + 1


def test_each_of_discords_locales_gets_its_language_its_parents_or_english():
    translated = {one.value for one in Locale if language_for(one.value).code != "en"}
    assert translated == set(SHIPPED)
    assert [language_for(one).code for one in ("de-AT", "zh-TW", "xx", "")] == ["de", *["en"] * 3]


def test_russian_has_its_three_plurals():
    with use_locale(language_for("ru")):
        said = [say_n("{count} card", "{count} cards", count) for count in (1, 3, 5, 21)]
    assert said == ["1 карта", "3 карты", "5 карт", "21 карта"]


SHARED_WITH_WORDS = ("panels", "refusals", "permissions", "cooldowns")
FOR_THE_LOG = re.compile(r"^log\.|^Reconciler$|\.(spawn|later|urgent|queue|call_later)$")


def english_in(node):
    """The strings that read like words for a player, and are not handed to a catalogue."""
    name = getattr(getattr(node, "func", None), "id", "")
    if isinstance(node, ast.Assert | ast.arg) or (
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    ):
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        if re.search(r"^[A-Z][a-z]+$|[A-Za-z]{2} | [A-Za-z]{2}", node.value):
            yield node.value
    elif name.startswith(("say", "phrase", "translated")) and name != "translated_choices":
        assert isinstance(node.args[0], ast.Constant), f"line {node.lineno} can't be extracted"
        for value in (*node.keywords, *(x for x in node.args if not isinstance(x, ast.Constant))):
            yield from english_in(value)
    elif not (isinstance(node, ast.Call) and FOR_THE_LOG.search(ast.unparse(node.func))):
        for child in ast.iter_child_nodes(node):
            yield from english_in(child)


def test_no_feature_has_words_that_the_catalogues_lack():
    paths = [*ROOT.glob("cogs/*/**/*.py")]
    features = [path for path in paths if "common" not in path.parts and path.stem != "__init__"]
    shared = [path for path in paths if "ui" in path.parts or path.stem in SHARED_WITH_WORDS]
    found = {
        words for path in (*features, *shared) for words in english_in(ast.parse(path.read_bytes()))
    }
    # A key, the status that is one command for all servers, and proper names.
    assert found == {"wild call", "🃏 /eights play", "## 🃏 Crazy Eights", *BOT_NAMES}


def test_every_message_is_given_the_values_that_it_names():
    calls = [
        (path.name, call)
        for path in ROOT.glob("cogs/**/*.py")
        for call in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "").startswith("say")
    ]
    assert len(calls) > 500
    for name, call in calls:
        texts = [one.value for one in call.args if isinstance(one, ast.Constant)]
        named = set(re.findall(r"\{(\w+)", " ".join(map(str, texts))))
        given = {one.arg for one in call.keywords}
        counted = {"count"} if call.func.id.startswith("say_n") else set()
        assert named <= given | counted or None in given, f"{name}:{call.lineno}"


@pytest.fixture
def pseudo_locale(monkeypatch, messages):
    """Greek letters for all the Latin ones, so that any which are left did not come through."""
    letters = "abcdefghijklmnopqrstuvwxyz"
    greek = str.maketrans(letters + letters.upper(), "αβψδεφγηιξκλμνοπϙρστθωςχυζ" * 2)

    def disguised(text):
        return re.sub(
            r"\{\w+}|`/[^`]*`|`\{\w+}`|(\w)",
            lambda x: x[0].translate(greek) if x[1] else x[0],
            text,
        )

    catalogue = Catalog("el", fuzzy=False)
    for one in list(messages)[1:]:
        string = tuple(map(disguised, one.id)) if one.pluralizable else disguised(one.id)
        catalogue.add(one.id, string, context=one.context)
    known = {"en": i18n.ENGLISH, "el": compiled("el", catalogue)}
    for module in ("i18n", "panels"):
        monkeypatch.setattr(f"cogs.common.{module}.languages", lambda: known)
    monkeypatch.setattr("tests.leaks.languages", lambda: known)


def english_on(shown):
    said = "\n".join(words for message in shown for words in message)
    said = re.sub(f"## 🃏 Crazy Eights|🤖 (?:{'|'.join(BOT_NAMES)})", "", said)  # proper names
    said = re.sub(r"`[^`]*`|<[^>]*>|https://\S+|ann|bob|cat|dan|mod|English", "", said)
    return set(re.findall("[A-Za-z]{2,}", said))


@pytest.mark.slow
async def test_whole_games_in_a_pseudo_locale_show_no_english(pseudo_locale, club):
    shown = await Tour(club, "el").run()
    assert len(shown) > 500 and english_on(shown) == set()


@pytest.mark.slow
async def test_public_messages_follow_the_server_and_private_ones_do_not(pseudo_locale, club):
    club.locales[club.mod.id] = "el"
    await club.slash(club.mod, "hand")
    tour = Tour(club, "en-US")
    await tour.run()
    await club.slash(club.dan, "start", thread=True)
    sign_up = await tour.open(club.ann, "tournament")
    for who, verb in ((club.bob, "enter"), (club.cat, "enter"), (club.ann, "begin")):
        await club.press(who, sign_up, verb)
    public = [words for words, kind in zip(tour.shown, tour.kinds, strict=True) if kind == "public"]
    assert len(public) > 200 and len(club.threads()) == 2
    assert english_on([*public, [thread.name for thread in club.threads()]]) == set()
    private = [
        words for words, kind in zip(tour.shown, tour.kinds, strict=True) if kind == "private"
    ]
    assert not [
        words
        for words in private
        if re.search("[\u03b1-\u03c9]{3}", " ".join(words)) and "English" not in words
    ]


@pytest.mark.slow
@each_catalogue
async def test_discord_takes_every_screen_of_whole_games(path, club):
    """The simulator refuses what is too long, and the club fails on any refusal."""
    shown = await Tour(club, path.stem.replace("_", "-")).run()
    hand = read(path)["My hand"].string
    assert sum(hand in words for words in shown) > 50


def translated(node, locale, field):
    return node.get(f"{field}_localizations", {}).get(locale, node.get(field, ""))


def everything_in(node):
    yield node
    for child in (*node.get("options", ()), *node.get("choices", ())):
        yield from everything_in(child)


@pytest.mark.parametrize("name", ["eights", "eights-settings", "eights-moderate"])
async def test_the_commands_are_translated_within_discords_limits(club, name):
    commands = registered(club)
    assert len(commands) == 3
    nodes, longest = list(everything_in(commands[name])), 0
    for node in nodes:
        names, descriptions = (
            [translated(node, one, field) for one in (*SHIPPED, "en-US")]
            for field in ("name", "description")
        )
        assert all(len(one) <= 100 for one in (*names, *descriptions)), node
        longest += max(map(len, names)) + max(map(len, descriptions)) + len(node.get("value", ""))
        if "value" not in node:  # a choice's name is free text
            assert all(
                regex.fullmatch(r"[-_\p{L}\p{N}]{1,32}", x) and x == x.lower() for x in names
            )
        if node.get("type") == 1 and node["name"] != "eights":
            assert set(names) == {node["name"]}
            assert set(node["description_localizations"]) == set(SHIPPED)
            options = node.get("options", ())
            for locale in SHIPPED:
                names = [{one["name"], translated(one, locale, "name")} for one in options]
                assert len(set().union(*names)) == sum(map(len, names)), (locale, names)
    assert longest <= 8000
