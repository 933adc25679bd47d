"""The languages of the page: their catalogues, and which one a visitor gets."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from gettext import c2py
from pathlib import Path

import webencodings
from babel.messages.catalog import Catalog
from babel.messages.pofile import PoFileError, read_po
from twisted.web.server import Request

from tictactoe_tw.web.requests import argument, header

CATALOGUES = Path(__file__).with_name("locale")
_COOKIE = "tictactoe-language"
_A_YEAR = 365 * 24 * 60 * 60


def _key(context: str | None, text: str) -> str:
    """Joins a context and a message as gettext does. ``lib/words.js`` looks its messages up in the same way."""
    return f"{context}\x04{text}" if context else text


@dataclass(frozen=True)
class Language:
    tag: str
    """As in HTML's ``lang``, such as ``ko`` or ``zh-Hans``."""
    translations: Mapping[str, str | list[str]] = field(default_factory=dict)
    for_scripts: Mapping[str, object] = field(default_factory=dict)
    """What ``lib/words.js`` needs. It leaves out the messages that only the templates use."""

    def gettext(self, text: str) -> str:
        return self.pgettext(None, text)

    def pgettext(self, context: str | None, text: str) -> str:
        translation = self.translations.get(_key(context, text))
        return translation if isinstance(translation, str) else text


ENGLISH = Language("en")


def _read_catalogue(path: Path) -> Catalog:
    try:
        lines = webencodings.decode(path.read_bytes(), webencodings.UTF8, "strict")[0].split("\n")
        for number, line in enumerate(map(str.strip, lines), 1):
            # Babel would take the line's last letter for the missing quotation mark.
            if line and not line.startswith("#") and not line.endswith('"'):
                raise SystemExit(f'tictactoe: Line {number} of {path} must end with a plain quotation mark, ".')
        return read_po(lines, abort_invalid=True)
    except UnicodeError:
        raise SystemExit(f"tictactoe: {path} is not UTF-8. Save it as that.") from None
    except PoFileError as error:
        raise SystemExit(f"tictactoe: Cannot read {path}: {error}") from None


def read_language(tag: str, path: Path) -> Language:
    """Reads a catalogue.

    A message that is not translated, or is marked as fuzzy, is left out and so shows in English.
    """
    catalogue = _read_catalogue(path)
    translations: dict[str, str | list[str]] = {}
    in_scripts = {}
    for message in catalogue:
        text = message.id if isinstance(message.id, str) else message.id[0]
        translation = message.string if isinstance(message.string, str) else list(message.string or [])
        if text and translation and all(translation) and not message.fuzzy:
            key = _key(message.context, text)
            translations[key] = translation
            if {source.endswith(".html") for source, _ in message.locations} != {True}:
                in_scripts[key] = translation
    # A script may not evaluate the catalogue's formula, so it gets a table. Every language repeats after a hundred.
    plural_forms = "".join(map(str, map(c2py(catalogue.plural_expr), range(200))))
    return Language(tag, translations, {"messages": in_scripts, "pluralForms": plural_forms})


@cache
def languages() -> dict[str, Language]:
    paths = {path.parts[-3].replace("_", "-"): path for path in sorted(CATALOGUES.glob("*/LC_MESSAGES/messages.po"))}
    return {ENGLISH.tag: ENGLISH} | {tag: read_language(tag, path) for tag, path in paths.items()}


def language_for(request: Request) -> Language:
    """Chooses a visitor's language: the one picked with the page's switch, now or earlier, or else the browser's."""
    if chosen := languages().get(argument(request, "language") or ""):
        # The server sets the cookie, since Safari forgets one that a script has set after a week.
        request.addCookie(_COOKIE, chosen.tag, max_age=str(_A_YEAR), httpOnly=True, sameSite="lax")
        return chosen
    remembered = (request.getCookie(_COOKIE.encode()) or b"").decode("latin-1")
    return languages().get(remembered) or language_of_browser(header(request, "accept-language"))


def language_of_browser(accept_language: str) -> Language:
    """Returns the first of the browser's languages that we have.

    Browsers list the best first, so weights are ignored.
    """
    for entry in accept_language.split(","):
        wanted = entry.partition(";")[0].strip()
        if spoken := languages().get(wanted) or _in_any_region(wanted):
            return spoken
    return ENGLISH


def _in_any_region(wanted: str) -> Language | None:
    """Finds a language by the first part of its tag: ``ko-KR`` finds ``ko``, and ``zh-CN`` finds ``zh-Hans``."""
    family = wanted.partition("-")[0].lower()
    return next((language for tag, language in languages().items() if tag.partition("-")[0] == family), None)
