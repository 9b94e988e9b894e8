"""Finds and reads the catalogues, which a host may have edited."""

from io import StringIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import PoFileError, read_po

FOLDER = Path(__file__).parent / "catalogues"


class Unreadable(Exception):
    """The message names the file and the cause."""


def paths() -> list[Path]:
    """Editors and macOS leave hidden files beside them."""
    return sorted(FOLDER.glob("[!.]*.po"))


def code_of(path: Path) -> str:
    code = path.stem.replace("-", "_")
    try:
        Locale.parse(code)
    except (ValueError, UnknownLocaleError):
        raise Unreadable(f"{path.name} is not named after a language, as de.po is") from None
    return code


def read(path: Path) -> Catalog:
    try:
        text = path.read_text("utf-8-sig")
        for number, line in enumerate(map(str.strip, text.split("\n")), 1):
            if line and not line.startswith("#") and not line.endswith('"'):
                # Babel would drop its last letter instead.
                raise Unreadable(f"{path.name} lacks a closing quote on line {number}")
        return read_po(StringIO(text), abort_invalid=True)
    except UnicodeError:
        raise Unreadable(f"{path.name} must be saved as UTF-8") from None
    except (OSError, ValueError, PoFileError) as error:
        raise Unreadable(f"{path.name} can't be read: {error}") from None
