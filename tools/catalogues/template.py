"""Every message that the bot can say, found in its source."""

import ast
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file

from cogs.common.i18n.faults import COMMANDS, OPTION

ROOT = Path(__file__).parents[2]

_KEYWORDS = {
    "say": (1,),
    "phrase": (1,),
    "say_n": (1, 2),
    "say_as": ((1, "c"), 2),
    "phrase_as": ((1, "c"), 2),
    "say_n_as": ((1, "c"), 2, 3),
}


def template() -> Catalog:
    catalogue = Catalog(project="crazy-eights")
    for path in sorted(ROOT.glob("cogs/**/*.py")):
        module = path.relative_to(ROOT / "cogs").with_suffix("").as_posix()
        for place, keywords in (module, _KEYWORDS), (COMMANDS, {"translated": (1,)}):
            for _, message, comments, context in extract_from_file(
                "python", path, keywords, ["Translators:"], strip_comment_tags=True
            ):
                catalogue.add(message, None, [(place, 0)], auto_comments=comments, context=context)
        for name in _option_names(path):
            catalogue.add(name, None, [(COMMANDS, 0)], context=OPTION)
    return catalogue


def _option_names(path: Path) -> list[str]:
    """Those in each `@app_commands.describe`."""
    return [
        keyword.arg
        for call in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(call, ast.Call) and ast.unparse(call.func) == "app_commands.describe"
        for keyword in call.keywords
        if keyword.arg
    ]
