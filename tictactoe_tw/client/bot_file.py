"""Loads the ``choose_move`` function from a bot's source file."""

import codecs
import linecache
import sys
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType

from tictactoe_tw.client.errors import ClientError, authors_traceback
from tictactoe_tw.client.thinking import Chooser


def load_bot(path: Path) -> Chooser:
    source = _read(path)
    # Tracebacks would otherwise read the file again, and not know its encoding.
    linecache.cache[str(path)] = (len(source), None, source.splitlines(keepends=True), str(path))
    module = sys.modules["__bot__"] = ModuleType("__bot__")
    module.__file__ = str(path)
    sys.path.insert(0, str(path.resolve().parent))  # As when Python runs a file: it can import its neighbours.
    try:
        exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise ClientError(f"{path} could not be loaded:\n{authors_traceback(error)}") from None
    choose_move = getattr(module, "choose_move", None)
    if not callable(choose_move):
        raise ClientError(f"{path} has no function choose_move. Begin one, unindented, with: def choose_move(board):")
    return lambda turn: choose_move(turn.board)


def _read(path: Path) -> str:
    try:
        data = path.read_bytes()
        is_utf_16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        source = data.decode("utf-16") if is_utf_16 else decode_source(data)
    except OSError as error:
        raise ClientError(f"Cannot read {path}: {error.strerror}.") from None
    except (SyntaxError, UnicodeError):
        source = None
    if source is None or "\0" in source:
        raise ClientError(f"{path} is not text in UTF-8. Save it again, as plain text with the encoding UTF-8.")
    return source
