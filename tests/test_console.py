"""The commands on a console that is not UTF-8, and reading pipes and files as other programs write them."""

import os
import subprocess

import pytest

from tests.support.lines import PASSWORD
from tests.support.real import TICTACTOE

NEW = "비밀번호 and more"
SAVED = {
    "as typed": lambda text: text.encode(),
    "by Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "by PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "with bare returns": lambda text: text.replace("\n", "\r").rstrip().encode(),
}
UNREADABLE = ["cp949", "utf-16-le"]


def run(server, *words, stdin=b"", **environment):
    argv, environment = [TICTACTOE, *words], os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", **environment}
    done = subprocess.run(argv, cwd=server.folder, input=stdin, env=environment, capture_output=True, timeout=60)
    assert b"Traceback" not in done.stderr
    return done.returncode, (done.stdout + done.stderr).decode()


@pytest.mark.parametrize("saved", SAVED)
def test_a_password_and_a_script_from_a_file(serve, saved):
    server = serve()
    server.member("민수")
    assert run(server, "admin", "reset-password", "민수", stdin=SAVED[saved](f"{NEW}\n"))[0] == 0
    script = SAVED[saved](f"y\n{NEW}\nSET school 학교\n")
    assert run(server, "play", server.address, "--login", "민수", stdin=script)[0] == 0
    assert server.request("GET", "/leaderboard").text.count("학교") == 1


def test_what_cannot_be_read_is_refused_with_the_cause(serve):
    server = serve()
    server.member("ada")
    for words, stdin, cause in [
        *((["admin", "reset-password", "ada"], NEW.encode(encoding), "UTF-8") for encoding in UNREADABLE),
        (["play", server.address], f"y\nSAY {NEW}\n".encode("utf-16-le"), "UTF-8"),
        (["admin", "reset-password", "ada"], b"Password\nthe real one\n", "one line"),
        (["admin", "reset-password", "ada"], b"", "one line"),
        (["admin", "delete-account", b"\xb9\xce"], b"", "encoding"),
    ]:
        status, output = run(server, *words, stdin=stdin)
        assert (status, cause in output) == (1, True), words
    server.member("ada", "LOGIN")
    status, output = run(server, "play", server.address, stdin=b"JOIN\n2 2\n")
    assert (status, "begin with y" in output) == (0, True)  # The status is release 1.0's.


def test_a_bot_plays_someone_whose_name_the_console_cannot_show(serve):
    server = serve()
    (server.folder / "bot.py").write_text(
        "def choose_move(board):\n    print('생각')\n    return board.legal_moves()[0]\n"
    )
    server.member("민수").ask("JOIN omok time=1", "WAIT")
    flags = ["--rules", "omok", "--time", "1", "--register", "영희"]
    status, output = run(server, "bot", "bot.py", server.address, *flags, TICTACTOE_PASSWORD=PASSWORD)
    assert (status, r"Against \ubbfc\uc218" in output) == (0, True)
