from pathlib import Path

import pytest
import typer

from cli.settings import NAMES, load_settings

PLAIN = "DISCORD_TOKEN=a.b-c\nDATABASE_PATH=café.db\nHOUSE_PAUSE_SECONDS=2\n"


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("=", ' = "').replace("\n", '"  # a note\n'),
        PLAIN.replace("=", "='").replace("\n", "'\n"),
        "".join(f"  export {line} \n\n" for line in PLAIN.lower().splitlines()),
        f"OTHER=1\nsome words\n# DATABASE_PATH: a note\nOLD_DATABASE_PATH: x\n{PLAIN.rstrip()}",
    ],
)
def test_a_dotenv_is_read_as_people_save_it(text):
    Path(".env").write_bytes(text.encode())
    settings = load_settings()
    assert settings.discord_token.get_secret_value() == "a.b-c"
    assert (settings.database_path, settings.house_pause_seconds) == (Path("café.db"), 2)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"DATABASE_PATH: games.db", "a line for DATABASE_PATH"),
        (b"set DATABASE_PATH=games.db", "a line for DATABASE_PATH"),
        (b'DISCORD_TOKEN="secret', "a line for DISCORD_TOKEN"),
        (b'NOTE="oops\nDATABASE_PATH="real.db"', "a line for DATABASE_PATH"),
        (b'LOGS="C:\\logs\\"\nDATABASE_PATH=real.db\nNAME="x"', "a line for DATABASE_PATH"),
        ("DATABASE_PATH=\u201creal.db\u201d".encode(), "curly quotes"),
        (rb'DATABASE_PATH="C:\temp\games.db"', "single quotes"),
        (b"HOUSE_PAUSE_SECONDS=1,5", "HOUSE_PAUSE_SECONDS is not valid"),
        (b"SUPPORT_CONTACT=" + b"x" * 201, "SUPPORT_CONTACT is not valid"),
        (b"HOUSE_PAUSE_SECONDS=nan", "HOUSE_PAUSE_SECONDS is not valid"),
        (PLAIN.encode("utf-16"), "not UTF-8"),
        (b"A\0=\x001\0", "not UTF-8"),
    ],
)
def test_a_bad_dotenv_is_named_in_a_sentence(content, cause, capsys):
    Path(".env").write_bytes(content)
    with pytest.raises(typer.Exit):
        load_settings()
    said = capsys.readouterr().err
    assert cause in said and said.count("\n") == 1 and "secret" not in said
