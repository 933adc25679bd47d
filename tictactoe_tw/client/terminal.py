"""The interactive client: an input line with a countdown, and the server's lines scrolling by above it."""

import asyncio
import os
from contextlib import suppress
from math import ceil
from threading import Thread
from time import monotonic

from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput, Processor, Transformation, TransformationInput
from prompt_toolkit.output import create_output

from tictactoe_tw.client.keyboard import Keyboard
from tictactoe_tw.client.protocol import password_start
from tictactoe_tw.client.session import Session, Status

_LABELS = {
    Status.OFFLINE: "Reconnecting",
    Status.LOBBY: "Lobby",
    Status.WAITING: "Waiting",
    Status.ENTERED: "Tournament",
    Status.WATCHING: "Watching",
    Status.MY_TURN: "Your move",
    Status.THEIR_TURN: "Their move",
    Status.PAUSED: "Paused",
    Status.ENDED: "Game over",
    Status.ASKED_AGAIN: "Again? y/n",
}
_SECONDS_TO_SAY_GOODBYE = 1
_LONGEST_IN_SECONDS = 120


class Terminal(Keyboard, Processor):
    """One application runs from start to end, so the terminal never gets a moment in which to echo a password."""

    def __init__(self) -> None:
        super().__init__()
        # One line needs no cursor position, and asking for it makes some terminals print a warning.
        os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
        self._buffer = Buffer(multiline=False)
        control = BufferControl(self._buffer, input_processors=[self, BeforeInput(self._prompt)])
        keys = KeyBindings()
        keys.add("enter")(self._accept)
        keys.add("c-c")(self._leave)
        keys.add(Keys.BracketedPaste)(self._paste)
        keys.add("c-d", filter=Condition(lambda: not self._buffer.text))(self._leave)
        keys.add("<sigint>")(self._leave)
        self._app: Application[None] = Application(
            Layout(Window(control, wrap_lines=True, dont_extend_height=True)),
            key_bindings=keys,
            erase_when_done=True,
            refresh_interval=0.2,
            output=create_output(always_prefer_tty=True),
        )

    def run(self, session: Session) -> None:
        self._session = session
        with suppress(EOFError):  # The terminal itself has gone.
            self._app.run(pre_run=Thread(target=self._converse, daemon=True).start)

    def show(self, text: str) -> None:
        if loop := self._app.loop:
            loop.call_soon_threadsafe(self._print_above_input, text)
        else:
            super().show(text)

    def apply_transformation(self, transformation_input: TransformationInput) -> Transformation:
        """How prompt_toolkit asks what to draw for a line of the input."""
        return Transformation([("", self._masked(transformation_input.document.text))])

    def _converse(self) -> None:
        try:
            super().run(self._session)
        except Exception as error:
            if loop := self._app.loop:
                loop.call_soon_threadsafe(self._exit, error)

    def _exit(self, error: Exception | None = None) -> None:
        if self._app.is_running and not self._app.is_done:
            self._app.exit(exception=error or EOFError)

    def _leave(self, _: KeyPressEvent) -> None:
        self.commands.appendleft("QUIT")
        asyncio.get_running_loop().call_later(_SECONDS_TO_SAY_GOODBYE, self._exit)

    def _accept(self, _: KeyPressEvent) -> None:
        text = self._buffer.text
        self._print_above_input(f"{'Password: ' if self.needing_password else '> '}{self._masked(text)}")
        if text.strip() and not self.needing_password:
            self._buffer.history.append_string(text[: password_start(text)])
        self.enter(text)
        self._buffer.reset()

    def _paste(self, event: KeyPressEvent) -> None:
        """Line by line, as if typed, because any line may make the next one a password."""
        for line in event.data.splitlines(keepends=True):
            self._buffer.insert_text(line.rstrip("\r\n"))
            if line.endswith(("\r", "\n")):
                self._accept(event)

    def _masked(self, text: str) -> str:
        start = 0 if self.needing_password else password_start(text)
        if start is None:
            return text
        shown = len(text) - len(text[start:].lstrip())
        return text[:shown].ljust(len(text), "*")

    def _prompt(self) -> str:
        if self.needing_password:
            return "Password: "
        deadline = self._session.deadline
        left = None if deadline is None else max(ceil(deadline - monotonic()), 0)
        countdown = (
            ""
            if left is None
            else f" {left:2} s"
            if left <= _LONGEST_IN_SECONDS
            else " {}:{:02}".format(*divmod(left, 60))
        )
        return f"{_LABELS[self._session.status]}{countdown} > "

    def _print_above_input(self, text: str) -> None:
        self._app.renderer.erase()
        super().show(text)
        self._app.invalidate()
