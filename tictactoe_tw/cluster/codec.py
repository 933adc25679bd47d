"""Commands and events as JSON, for the way between nodes."""

import json
from dataclasses import fields, is_dataclass
from typing import Any

from tictactoe_tw.core import commands, events, records, terms
from tictactoe_tw.rules import Board

_CLASSES = {
    name: value
    for module in (commands, events, records, terms)
    for name, value in vars(module).items()
    if isinstance(value, type) and is_dataclass(value)
}
_FIELDS: dict[type, list[str]] = {kind: [field.name for field in fields(kind)] for kind in _CLASSES.values()}


def _flatten(value: object) -> dict[str, object]:
    if isinstance(value, Board):
        return {"Board": [str(value), value.rules, value.last_move]}
    return {type(value).__name__: [getattr(value, name) for name in _FIELDS[type(value)]]}


def _rebuild(flat: dict[str, Any]) -> object:
    [(name, values)] = flat.items()
    if name == "Board":
        text, rules, last_move = values
        return Board.parse(text, rules, last_move and tuple(last_move))
    return _CLASSES[name](*values)


encode = json.JSONEncoder(default=_flatten, separators=(",", ":"), check_circular=False).encode
decode = json.JSONDecoder(object_hook=_rebuild).decode
