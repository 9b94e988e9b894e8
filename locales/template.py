"""Every message that the bot can say, found in its source."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file

ROOT = Path(__file__).parents[1]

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
        for _, message, comments, context in extract_from_file(
            "python", path, _KEYWORDS, ["Translators:"], strip_comment_tags=True
        ):
            catalogue.add(message, None, [(path.stem, 0)], auto_comments=comments, context=context)
    return catalogue
