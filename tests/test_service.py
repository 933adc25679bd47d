"""The real process: starting, refusing to start, terminals, and being killed."""

import os
import signal
import socket
import sqlite3
import subprocess
import sys
import termios
import time
from contextlib import closing
from functools import partial
from importlib.metadata import requires
from random import Random
from unittest.mock import patch

import pytest
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.selectreactor import SelectReactor
from twisted.internet.tcp import Server
from twisted.python.systemd import ListenFDs

from tests.support.forking import run_forked
from tests.support.lines import PASSWORD, X_WINS
from tests.support.manual import shown_commands
from tests.support.real import BIN, HOST, TICTACTOE, Client, eventually, need, pair, play, unused_port
from tests.support.terminal import Teletype
from tictactoe_tw.net.fast_paths import use_steady_clock
from tictactoe_tw.net.listen import listen
from tictactoe_tw.tap import Options

pytestmark = pytest.mark.slow


@pytest.fixture
def twistd(tmp_path, fork_parents):
    return partial(run_forked, next(fork_parents), tmp_path, "twistd")


@pytest.mark.parametrize(
    "arguments",
    [
        *(["--port", value] for value in ("65536", "telnet", "")),
        *(["--move-time", value] for value in ("0", "-1", "nan", "inf", "soon")),
        *(["--max-games", value] for value in ("0", "1.5")),
        ["--grace", "-1"],
        ["--json-rounds", "100"],
        ["--rules", "chess"],
        ["--interface", "everywhere"],
        ["--origin", "example.org"],
        ["--trusted-proxy", "nginx"],
        ["--port", "off", "--json", "off", "--web", "off"],
        ["--registration", "maybe"],
        ["--motd", "x" * 301],
        ["--colour"],
        ["--db"],
    ],
    ids=" ".join,
)
def test_a_bad_option_is_named_in_one_line(arguments):
    with pytest.raises(SystemExit) as ending:
        Options().parseOptions(arguments)
    assert arguments[0] in ending.value.code
    assert "\n" not in ending.value.code


@pytest.mark.parametrize("mode", [["-n"], []], ids=["foreground", "daemon"])
def test_what_cannot_start_ends_with_one_line(twistd, tmp_path, mode):
    with socket.create_server((HOST, 0)) as taken:
        for arguments, cause in [
            (["--port", taken.getsockname()[1]], "Address already in use"),
            (["--port", "pigeon:1"], "pigeon"),
            (["--port", f"ssl:0:interface={HOST}:privateKey=missing.pem"], "missing.pem"),
            (["--port", 0, "--db", tmp_path / "no" / "games.db"], "folder does not exist"),
        ]:
            [line] = twistd(*mode, "tictactoe", "--json", "off", "--web", "off", *arguments, status=1).splitlines()
            assert cause in line
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_as_a_daemon_on_several_listeners_after_a_crash(twistd, tmp_path, stop):
    port, path, elsewhere = unused_port(), tmp_path / "s", tmp_path / "run"
    elsewhere.mkdir()
    (tmp_path / "twistd.pid").write_text(str(os.getppid()))  # A live process, and no server.
    socket.create_server(str(path), family=socket.AF_UNIX).close()
    listeners = ["--port", port, "--port", f"unix:{path}", "--json", "off", "--web", "off"]
    installed_command = [BIN / "twistd", "--rundir", elsewhere, "tictactoe", *map(str, listeners)]
    subprocess.run(installed_command, cwd=tmp_path, check=True, timeout=60)
    [pidfile] = tmp_path.rglob("twistd.pid")
    try:
        assert "Another twistd" in twistd("tictactoe", *listeners, status=1)
        second = twistd("-n", "--pidfile=", "tictactoe", "--db", "memory", *listeners[2:], status=1)
        assert "Address already in use" in second
        local = socket.socket(socket.AF_UNIX)
        local.connect(str(path))
        x, o = pair(Client(local), Client(socket.create_connection((HOST, port))))
        play(x, o, X_WINS)
    finally:
        os.kill(int(pidfile.read_text()), stop)
    assert x.until("BYE") == ["restart"]
    eventually(lambda: not pidfile.exists())
    log = next(tmp_path.rglob("twistd.log")).read_text()
    assert all(text in log for text in (f"telnet {HOST} {port}", "--interface 0.0.0.0", f"{tmp_path}/tictactoe.db"))
    assert "Traceback" not in log


@pytest.mark.parametrize("reactor", ["select", "poll", "asyncio"])
def test_reactors_other_than_epoll(serve, reactor):
    server = serve(launcher=[BIN / "twistd", "-n", "--reactor", reactor, "tictactoe"])
    x, o = pair(server.member("ada"), server.guest())
    play(x, o, X_WINS)
    assert x.until("WIN") == ["line"]
    assert f"{reactor}reactor" in server.log


def test_serve_under_twistds_windows_runner(serve):
    as_on_windows = (
        "import sys; from twisted.scripts import twistd, _twistw as w; from tictactoe_tw import cli; "
        "twistd.ServerOptions, twistd._SomeApplicationRunner = w.ServerOptions, w.WindowsApplicationRunner; cli.main()"
    )
    server = serve(launcher=[sys.executable, "-c", as_on_windows, "serve"])
    play(*pair(server.guest(), server.guest()), X_WINS)
    assert "pywin32" in " ".join(need for need in requires("tictactoe-tw") if "Windows" in need)


def test_a_socket_from_systemd_is_read_in_its_own_family(world):
    reactor = SelectReactor()
    with socket.create_server(("::1", 0), family=socket.AF_INET6) as inherited:
        description = ListenFDs([os.dup(inherited.fileno())], ["game"])
        with patch("twisted.internet.endpoints._SystemdParser._sddaemon", description):
            port = listen(reactor, world.shared, "systemd:domain=INET:index=0", "", Factory.forProtocol(Protocol))
        with socket.create_connection(inherited.getsockname()[:2]):
            port.doRead()
            [connection] = [reader for reader in reactor.getReaders() if isinstance(reader, Server)]
    assert connection.getPeer().host == "::1"


def test_players_who_move_at_once_survive_a_stall_as_long_as_their_clock(serve):
    server = serve()
    tables = [pair(server.guest(), server.guest(), "time=2") for _ in range(30)]
    server.process.send_signal(signal.SIGSTOP)
    time.sleep(2)
    server.process.send_signal(signal.SIGCONT)
    server.guest()
    for x, _ in tables:
        assert x.ask("MOVE 1 1", "MOVED", "LOSE") == ["x", "1", "1"]


def test_setting_the_time_fires_no_timer(monkeypatch):
    reactor, fired = SelectReactor(), []
    reactor.seconds = lambda: time.time()
    use_steady_clock(reactor)
    reactor.callLater(600, fired.append, "too soon")
    reactor.callLater(0, fired.append, "due")
    tomorrow = time.time() + 86400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    reactor.runUntilCurrent()
    assert fired == ["due"]


def test_the_version():
    assert subprocess.check_output([TICTACTOE, "--version"], text=True).startswith("tictactoe-tw 1.")


@pytest.mark.parametrize("command", ["telnet", "nc", "busybox telnet", "plink -batch -telnet"])
def test_a_game_and_a_rematch_in_a_real_terminal(serve, command):
    program, *flags = command.split()
    program = need(program)
    server = serve()
    target = ["-P", str(server.port), HOST] if "plink" in command else [HOST, str(server.port)]
    with closing(Teletype([program, *flags, *target])) as screen:
        screen.expect("like 2 2.")
        screen.type("register ada\r")
        screen.expect("Password: ")
        eventually(lambda: command == "nc" or not screen.modes[3] & termios.ECHO)  # Just after the prompt shows.
        screen.type(f"{PASSWORD}x\x7f\r")
        screen.expect("USER ada")
        assert (PASSWORD in screen.text) == (command == "nc")
        screen.type("join omok\r")
        screen.expect("WAIT")
        other = server.guest()
        other.send("JOIN omok")
        for column in range(1, 6):
            screen.expect("TURN")
            screen.type(f"1 {column}\r")
            if other.until("TURN", "LOSE") == ["60"]:
                other.send(f"2 {column}")
        screen.expect("You win!")
        screen.type("y\r")
        other.ask("y", "TURN")
        screen.expect("You are o")
    server.member("ada", "LOGIN").until("HOLD")


def test_the_manuals_telnet_line_carries_any_script(serve):
    [words] = shown_commands("terminal", "telnet -8")
    server = serve()
    target = {"HOST": HOST, "-3333": f"-{server.port}"}
    with closing(Teletype([need("telnet"), *(target.get(word, word) for word in words[1:])])) as screen:
        screen.expect("like 2 2.")
        screen.type("ping\r", "PONG")  # By now the options are settled.
        screen.type("register ÅÜ이\r", "Password: ")
        screen.type(f"{PASSWORD}x\x7f\r", "USER ÅÜ이")
    server.member("ÅÜ이", "LOGIN")


def resume_both(server, *old):
    clients = [server.guest() for _ in old]
    for client, previous in zip(clients, old, strict=True):
        client.last["TOKEN"] = previous.last["TOKEN"]
        client.send(f"SET board line\r\nRESUME {previous.last['TOKEN'][0]}")
    for client in clients:
        client.until("TURN", "HOLD")
    return clients


def test_no_announced_move_is_lost_to_repeated_kills_with_moves_in_flight(serve, location):
    server, rng = serve("--db", location, "--grace", "0"), Random(4)
    # In this order nobody ever makes five.
    script = [
        (row, column + half) for row in range(1, 12) for column in (1, 2, 5, 6) for half in (0, 2)[:: (-1) ** row]
    ]
    tables = [pair(server.guest(), server.guest(), "omok") for _ in range(10)]
    plies = [0] * len(tables)
    for _ in range(4):
        for _ in range(3):
            for index, players in enumerate(tables):
                play(*(players if plies[index] % 2 == 0 else players[::-1]), [script[plies[index]]])
                plies[index] += 1
        for index, players in enumerate(tables):
            players[plies[index] % 2].send("MOVE {} {}".format(*script[plies[index]]))
        time.sleep(rng.random() / 500)
        server.kill()
        heard = [any(line.startswith("MOVED") for c in players for line in c.read_to_end()) for players in tables]
        server.start()
        tables = [resume_both(server, *players) for players in tables]
        for index, (x, _) in enumerate(tables):
            stored = 121 - x.last["BOARD"][0].count(".")
            assert plies[index] + heard[index] <= stored <= plies[index] + 1
            plies[index] = stored
    assert min(plies) >= 12


def test_admin_commands_in_another_process_take_nothing_from_a_running_server(serve, tictactoe):
    server = serve()
    x, o = pair(server.guest(), server.guest(), "time=60")
    for ply, command in enumerate([["export"], ["backup", "copy.db"], ["prune", "--older-than", "1"]]):
        tictactoe("admin", *command)
        play(*((x, o), (o, x))[ply % 2], [X_WINS[ply]])
        server.kill()
        server.start()
        x, o = resume_both(server, x, o)
        assert x.last["BOARD"][0].count(".") == 8 - ply


def sit_out_an_outage(server, begin, end):
    x, o = pair(server.member("ada"), server.member("bob"), "time=3")
    begin()
    try:
        x.ask("MOVE 1 1", "PAUSED", "MOVED")
        assert (x.keyword, o.until("PAUSED")) == ("PAUSED", [])
        assert server.guest().ask("JOIN", "ERR") == ["unavailable"]
        assert server.request("GET", "/healthz").status == 503
        time.sleep(3)
    finally:
        end()
    assert x.until("MOVED") == o.until("MOVED") == ["x", "1", "1"]
    play(o, x, X_WINS[1:])
    assert x.until("RATING") == ["1510", "+10"]
    assert x.ask("TOP", "RANK") == ["1", x.name, "1510"]


def test_postgres_is_stopped_and_started_in_mid_game(serve, postgres):
    server = serve("--db", postgres.new_database().replace("tests@", "tests:hunter2@"))
    sit_out_an_outage(server, postgres.stop, postgres.start)
    assert "hunter2" not in server.log


def test_sqlite_is_locked_in_mid_game(serve, tmp_path):
    server = serve()
    with closing(sqlite3.connect(tmp_path / "tictactoe.db")) as intruder:
        sit_out_an_outage(server, lambda: intruder.execute("BEGIN IMMEDIATE"), intruder.rollback)


def test_the_disk_is_full_in_mid_game(serve):
    prlimit = need("prlimit")
    server = serve()

    def limit_files_to(size):
        subprocess.run([prlimit, f"--pid={server.process.pid}", f"--fsize={size}:"], check=True)

    # The log is smaller than the limit, and the database's files are larger.
    sit_out_an_outage(server, lambda: limit_files_to(8192), lambda: limit_files_to("unlimited"))
