"""The page, the projector and the web manifest, made once in each language."""

import json
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tictactoe_tw.game.settings import Settings
from tictactoe_tw.game.terms import RequestedTerms
from tictactoe_tw.rules.rule_sets import RULE_SETS
from tictactoe_tw.web.files import File, static_files
from tictactoe_tw.web.languages import Language, languages

_PAGE_COLOUR = "#f6f1e7"
_ICON_SIZES = (192, 512)


@cache
def _templates() -> Environment:
    loader = FileSystemLoader(Path(__file__).with_name("templates"))
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, auto_reload=False)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment


def page(settings: Settings, allows_registration: bool = True) -> dict[str, File]:
    """Returns the page in each language, keyed by its tag. ``projector`` and ``manifest`` do the same."""
    defaults = {
        "rules": settings.rules,
        "seconds": {name: settings.terms(RequestedTerms(name)).seconds for name in RULE_SETS},
    }
    registration = "open" if allows_registration else "closed"
    return _in_each_language("index.html", defaults=json.dumps(defaults), registration=registration)


def projector() -> dict[str, File]:
    return _in_each_language("projector.html")


@cache
def manifest() -> dict[str, File]:
    return {tag: manifest_in(language) for tag, language in languages().items()}


@cache
def _in_each_language(template: str, **values: str) -> dict[str, File]:
    return {tag: _render(template, language, values) for tag, language in languages().items()}


def _render(template: str, language: Language, values: dict[str, str]) -> File:
    html = (
        _templates()
        .get_template(template)
        .render(
            _=language.gettext,
            pgettext=language.pgettext,
            language=language,
            tags=list(languages()),
            addresses=static_files().addresses,
            **values,
        )
    )
    return File(template, html.encode(), {"Vary": "Accept-Encoding, Accept-Language, Cookie"})


def manifest_in(language: Language) -> File:
    """Makes the web manifest. The addresses in it are relative to its own, which is ``page/manifest/TAG``."""
    icons = [
        {
            "src": f"../../static/images/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in _ICON_SIZES
    ]
    content = {
        "name": language.gettext("Tic-tac-toe & Omok"),
        "lang": language.tag,
        "start_url": "../../",
        "display": "standalone",
        "background_color": _PAGE_COLOUR,
        "theme_color": _PAGE_COLOUR,
        "icons": icons,
    }
    return File("page.webmanifest", json.dumps(content, ensure_ascii=False).encode())
