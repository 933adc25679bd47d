"""Text as keyboards, pipes and consoles really deliver it."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterator

_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: 0x20, 0x3001: 0x2C, 0xFF64: 0x2C}
_LINE_END = re.compile("\r\n|\r|\n")
_LONGEST_LINE = 65536


class Unreadable(Exception):
    """Its message names the cause."""


def narrow(text: str) -> str:
    """With what a Chinese, Japanese or Korean keyboard types for ASCII turned into ASCII. The length stays."""
    return text if text.isascii() else text.translate(_NARROW)


def survive_any_console() -> None:
    """Names come in any script, whatever this console can show."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def decoded(what: str, text: str) -> str:
    """An argument as it was meant. Python hides the bytes that do not fit the locale, and they are usually UTF-8."""
    try:
        return text.encode(errors="surrogateescape").decode()
    except UnicodeError:
        raise Unreadable(f"{what} is neither UTF-8 nor in this console's encoding.") from None


def input_lines(errors: str = "strict") -> Iterator[str]:
    """Standard input's, each as soon as it has come. A pipe or a file is UTF-8, or UTF-16 with a byte-order mark.

    Unbuffered, since a thread that waits on ``sys.stdin`` makes Python abort at exit.
    """
    if sys.stdin is None:
        return
    source = sys.stdin.fileno()
    data = os.read(source, 4096)
    is_utf_16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = os.device_encoding(source) or ("utf-16" if is_utf_16 else "utf-8")
    decoder, unfinished, after_cr = codecs.getincrementaldecoder(encoding)(errors), "", False
    while True:
        try:
            text = decoder.decode(data, final=not data)
        except UnicodeError:
            text = "\0"
        if "\0" in text or len(unfinished) > _LONGEST_LINE:
            raise Unreadable(f"Standard input is not lines of text in {encoding.upper()}. Save it as UTF-8.")
        *lines, unfinished = _LINE_END.split(unfinished + (text.removeprefix("\n") if after_cr else text))
        after_cr = text.endswith("\r") if text else after_cr
        for line in lines if data or not unfinished else [*lines, unfinished]:
            yield line.replace("\ufeff", "").strip()
        if not data:
            return
        data = os.read(source, 4096)
