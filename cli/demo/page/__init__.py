"""The demo's additions to simcord's page. Its security policy forbids inline code."""

from importlib.resources import files

DEFAULT_LOCALE = "en-US"
LANGUAGES = {
    DEFAULT_LOCALE: "English",
    "de": "Deutsch",
    "nl": "Nederlands",
    "fr": "Français",
    "es-ES": "Español",
    "pt-BR": "Português (BR)",
    "it": "Italiano",
    "pl": "Polski",
    "ru": "Русский",
    "uk": "Українська",
    "tr": "Türkçe",
    "ja": "日本語",
    "ko": "한국어",
    "zh-CN": "简体中文",
}
CONTENT_TYPES = {
    "/demo.css": "text/css",
    "/language.js": "application/javascript",
    "/press.js": "application/javascript",
    "/scroll.js": "application/javascript",
}


def static_file(path: str) -> str:
    return files(__name__).joinpath(path.removeprefix("/")).read_text(encoding="utf-8")


def with_additions(page: str) -> str:
    options = "".join(
        f'<option value="{locale}" lang="{locale}">{name}</option>'
        for locale, name in LANGUAGES.items()
    )
    before = {
        "</head>": '<link rel="stylesheet" href="/demo.css">',
        '<button id="refresh"': '<label class="viewer-control">Language '
        f'<select id="language-picker" aria-label="Language" disabled>{options}</select></label>',
        "</body>": '<script type="module" src="/language.js"></script>'
        '<script type="module" src="/press.js"></script>'
        '<script type="module" src="/scroll.js"></script>',
    }
    for landmark, addition in before.items():
        page = page.replace(landmark, addition + landmark)
    return page
