"""One connection's side of the text protocol: its display settings and its password prompt."""

from dataclasses import replace
from functools import cache

from tictactoe_tw.dialects.dialect import Dialect
from tictactoe_tw.dialects.text.parse import COMMON_LINES, NeedsPassword, parse, typed_text
from tictactoe_tw.dialects.text.password_prompt import PasswordPrompt
from tictactoe_tw.dialects.text.render import Renderer, Style
from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.protocol.commands import ChangeAccount, Command, Greet, Reply
from tictactoe_tw.protocol.events import AskPassword, Done, Event, Setting, TurnPassed
from tictactoe_tw.protocol.kind import Kind


class Renderers:
    """One renderer for each style, shared by all who chose it."""

    def __init__(self) -> None:
        self.for_style = cache(Renderer)


class TextDialect(Dialect):
    __slots__ = ("_is_telnet", "_prompt", "_renderer", "_renderers")
    kind = Kind.PERSON

    def __init__(self, renderers: Renderers, is_telnet: bool) -> None:
        self._renderers = renderers
        self._renderer = renderers.for_style(Style(folds=is_telnet))
        self._is_telnet = is_telnet
        self._prompt: PasswordPrompt | None = None

    @property
    def hides_input(self) -> bool:
        return self._prompt is not None and self._prompt.hides_input

    def opening(self) -> Command:
        return Greet()

    def decode(self, message: bytes, may_be_in_lobby: bool) -> Command | None:
        unfinished = self._prompt and self._prompt.take_command()
        if unfinished is None and (command := COMMON_LINES.get(message)):
            return command
        try:
            text = typed_text(message)
            if unfinished:
                return unfinished.with_password(text)
            parsed = parse(text)
        except Refused as refusal:
            return Reply(refusal.with_traceback(None))
        if isinstance(parsed, NeedsPassword):
            without = parsed.with_password("")
            if not (may_be_in_lobby or isinstance(without, ChangeAccount)):
                return without  # It will be refused, and a prompt would swallow the next move.
            self._prompt = self._prompt or PasswordPrompt(self._is_telnet)
            self._prompt.ask_for(parsed)
            return Reply(AskPassword())
        return parsed

    def encode(self, event: Event) -> bytes:
        if type(event) is Setting:
            self._change(event)
            event = Done("set")
        if self._prompt is None:
            return self._renderer.render(event)
        data = self._prompt.around(event, self._renderer.render(event), self._renderer.render)
        self._prompt = None if self._prompt.is_over else self._prompt
        return data

    def encode_turn(self, turn: TurnPassed) -> bytes:
        return self._renderer.render_turn(turn) if self._prompt is None else super().encode_turn(turn)

    def _change(self, setting: Setting) -> None:
        style = self._renderer.style
        if setting.key == "color":
            style = replace(style, color=setting.value == "on")
        elif setting.key == "keywords":
            style = replace(style, keywords=setting.value == "on")
        elif setting.key == "causes":
            style = replace(style, causes=setting.value == "on")
        elif setting.key == "columns":
            style = replace(style, letters=setting.value == "letters")
        else:
            style = replace(style, board=setting.value)
        self._renderer = self._renderers.for_style(style)
