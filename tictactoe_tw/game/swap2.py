"""The Swap2 opening: one player sets a position up and the other picks a side, so it pays to set up a fair one."""

from enum import StrEnum, auto

from tictactoe_tw.game.actions import Choice
from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.game.terms import Opening
from tictactoe_tw.game.transcript import Note, stones_in, x_seat_in


class Stage(StrEnum):
    THREE = auto()
    CHOOSE = auto()
    TWO = auto()
    LAST = auto()

    @property
    def is_choice(self) -> bool:
        return self in (Stage.CHOOSE, Stage.LAST)


def stage_after(log: bytes, opening: Opening | None) -> Stage | None:
    """None once the marks are settled."""
    if opening is None or Note.MARKS_KEPT in log or Note.MARKS_SWAPPED in log:
        return None
    stones = len(stones_in(log))
    if Note.TWO_MORE in log:
        return Stage.TWO if stones < 5 else Stage.LAST
    return Stage.THREE if stones < 3 else Stage.CHOOSE


def mover_after(log: bytes, opener: int, opening: Opening | None) -> int:
    if stage := stage_after(log, opening):
        return opener if stage in (Stage.THREE, Stage.LAST) else 1 - opener
    return (x_seat_in(log, opener) + len(stones_in(log))) % 2


def note_for(choice: Choice, stage: Stage | None, is_mover: bool) -> Note:
    if not (stage and stage.is_choice):
        raise Refused("state", "There is nothing to choose now.")
    if not is_mover:
        raise Refused("turn", "The choice is your opponent's. Wait for them.")
    if choice is Choice.MORE and stage is Stage.LAST:
        raise Refused("state", "Two more were placed already. Type CHOOSE x or CHOOSE o.")
    if choice is Choice.MORE:
        return Note.TWO_MORE
    is_opener = stage is Stage.LAST
    return Note.MARKS_KEPT if is_opener == (choice is Choice.X) else Note.MARKS_SWAPPED
