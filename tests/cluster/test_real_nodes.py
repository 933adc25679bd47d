"""Real nodes on a real PostgreSQL and a real Redis."""

import json
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import psycopg
import pytest
import redis as redis_client
from websockets.sync.client import connect

from tests.support.browser import Relay
from tests.support.lines import DRAWN, O_WINS, PASSWORD, X_MAKES_FIVE, X_WINS
from tests.support.real import HOST, eventually, pair, play, unused_port
from tests.support.services import Redis
from tictactoe_tw.game.transcript import read_rounds

pytestmark = pytest.mark.slow

RELEASE = Path(__file__).parent.parent / "release" / "1.0"

on_an_empty_database = pytest.mark.parametrize("database", ["empty"], indirect=True)


@pytest.fixture
def redis():
    server = Redis()
    yield server
    server.stop()


@pytest.fixture
def database(request, postgres):
    """It is already migrated, unless the test is marked ``on_an_empty_database``."""
    return postgres.new_database() if hasattr(request, "param") else postgres.new_migrated_database()


@pytest.fixture
def nodes(serve, redis, database):
    def start(count, *arguments):
        started = [serve("--cluster", redis.url, "--db", database, *arguments, wait=False) for _ in range(count)]
        for node in started:
            node.wait_until_ready()
        return started

    return start


def points_of(moves):
    return next(read_rounds(moves, "tictactoe", 1, 0)).points


def seated_across(owner, other, terms="time=60"):
    """The table goes to the node of whoever waited first. Returns that node's client, the other's, x and o."""
    near, far = owner.guest(), other.guest()
    return near, far, *pair(near, far, terms)


def resumed(node, old):
    client = node.guest()
    client.send(f"RESUME {old.last['TOKEN'][0]}")
    return client


def finish(x, o, moves):
    x.until("TURN")
    o.until("HOLD")
    play(x, o, moves)
    assert x.until("WIN", "LOSE", "VOID") == o.until("WIN", "LOSE", "VOID") == ["line"]
    assert (x.keyword, o.keyword) == ("WIN", "LOSE")


@pytest.mark.unforked
@on_an_empty_database
def test_two_nodes_are_one_server(nodes):
    """They start together, so this also shows that they migrate the database only once."""
    a, b = nodes(2)
    ada, bob = a.member("ada"), b.member("bob")
    ada.ask("JOIN omok time=90", "WAIT")
    fan = b.guest()
    assert fan.ask("LIST", "OPEN") == ["omok", "1", "90", "ada"]
    assert b.member("ada", "LOGIN").ask("JOIN", "ERR") == ["state"]
    ada.ask("LEAVE", "LOBBY")

    x, o = pair(ada, bob, "time=60")
    assert b.member("cy").ask("LIST", "LIVE")[2:] == [x.name, o.name]
    assert fan.ask("WATCH ADA", "PLAYERS")[:2] == [x.name, o.name]
    bob.send("SAY hello\r\nPING")
    assert ada.until("CHAT") == bob.until("CHAT", "PONG") == ["bob"]
    assert o.ask("MOVE 1 1", "ERR") == ["turn"]
    play(x, o, X_WINS)
    assert (x.until("RATING"), o.until("RATING")) == (["1510", "+10"], ["1490", "-10"])
    assert fan.until("OVER") == [x.name, "line"]
    fan.until("LOBBY")

    x.ask("y", "OK")
    o.ask("y", "TURN")
    elsewhere = b.member("ada", "LOGIN")
    assert elsewhere.until("GAME") == o.last["GAME"]
    assert ada.until("BYE") == ["replaced"]
    assert bob.ask("QUIT", "LOSE") == elsewhere.until("WIN") == ["forfeit"]
    assert bob.until("BYE") == ["quit"]
    elsewhere.until("LOBBY")
    elsewhere.ask("BOT easy", "START")


def test_rooms_order_and_apps_span_nodes(nodes):
    a, b = nodes(2)
    host, friend = a.guest(), b.guest()
    host.ask("JOIN renju rounds=3 room=Club", "WAIT")
    assert friend.ask("JOIN omok room=club", "ERR") == ["state"]
    assert friend.ask("JOIN room=club", "GAME")[1:4] == ["renju", "15", "3"]
    assert host.until("START")[0] == "x"
    host.ask("RESIGN", "AGAIN")
    friend.until("AGAIN")
    friend.ask("JOIN rounds=3 time=60", "WAIT")
    host.until("LOBBY")

    phone = a.connect(a.json)
    assert json.loads(phone.read())["message_type"] == "game_start"
    friend.until("START")
    phone.close()
    assert friend.until("WIN") == ["forfeit"]

    first = a.guest()
    first.ask("JOIN omok time=1", "WAIT")
    second = b.guest()
    second.ask("JOIN omok time=1", "HOLD")
    first.ask("MOVE 1 1", "MOVED")
    assert second.until("LOSE") == ["timeout"]


def test_a_game_on_one_node_sends_nothing_through_redis_but_who_is_here(nodes, redis):
    a, _ = nodes(2)
    with redis_client.Redis.from_url(redis.url).pubsub(ignore_subscribe_messages=True) as tap:
        tap.psubscribe("*")
        play(*pair(a.guest(), a.guest()), X_WINS)
        heard = [eventually(lambda: tap.get_message(timeout=0.1)) for _ in range(24)]
    kinds = {parcel["kind"] for message in heard for parcel in json.loads(message["data"])["parcels"]}
    assert kinds <= {"control.WhoIsThere", "control.Statuses"}


@pytest.mark.parametrize("victim", ["owner", "relay"])
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_a_game_outlives_either_node(nodes, victim, how):
    owner, relay = nodes(2, "--grace", "0")
    near, far, x, o = seated_across(owner, relay)
    play(x, o, X_WINS[:2])
    x.until("TURN")
    o.until("HOLD")
    dead, alive, cut_off = (owner, relay, near) if victim == "owner" else (relay, owner, far)
    dead.process.send_signal(how)
    dead.process.wait()
    if how == signal.SIGTERM:
        assert cut_off.until("BYE") == ["restart"]
    (far if cut_off is near else near).until("PAUSED", "AWAY")
    back = resumed(alive, cut_off)
    finish(*((back, o) if cut_off is x else (x, back)), X_WINS[2:])


def test_an_app_plays_on_when_the_owner_dies(nodes):
    owner, relay = nodes(2)
    person = owner.guest()
    person.ask("JOIN omok", "WAIT")
    with connect(f"ws://{HOST}:{relay.web}/websockets", proxy=None) as app:
        game = json.loads(app.recv(20))["gameId"]
        person.ask("MOVE 1 1", "MOVED")
        app.recv(20)
        owner.kill()
        back = resumed(relay, person)
        back.until("PAUSED", "HOLD")
        app.send(json.dumps({"gameId": game, "player": 2, "row": 4, "col": 4}))
        assert back.until("MOVED") == ["o", "5", "5"]
        assert json.loads(app.recv(20))["moveResult"]["row"] == 4


def test_a_frozen_node_wakes_to_find_its_games_gone(nodes, database):
    frozen, other = nodes(2)
    waiting = frozen.guest()
    waiting.ask("JOIN renju", "WAIT")
    stayers = pair(frozen.guest(), frozen.guest(), "time=3")
    x, o = pair(frozen.guest(), frozen.guest(), "time=3")
    play(x, o, X_WINS[:2])
    frozen.process.send_signal(signal.SIGSTOP)
    x.send("MOVE 3 1")
    finish(resumed(other, x), resumed(other, o), X_WINS[2:])
    frozen.process.send_signal(signal.SIGCONT)

    assert o.until("LOSE", "WIN") == ["line"]
    assert "MOVED x 3 1" not in o.lines
    for stayer in stayers:
        stayer.until("PAUSED")
    finish(*stayers, X_WINS)
    waiting.until("WAIT")
    other.guest().ask("JOIN renju", "HOLD")
    with psycopg.connect(database) as db:
        [(moves,)] = db.execute("SELECT moves FROM games WHERE id = %s", [x.last["GAME"][0]])
    assert points_of(moves) == X_WINS


def await_reading(node):
    """A node reads all that is ready before it greets a later connection."""
    node.guest().ask("PING", "PONG")


def send_while_the_lease_is_taken(database, node, client, line):
    with psycopg.connect(database) as db, psycopg.connect(database, autocommit=True) as observer:
        db.execute("DELETE FROM leases")
        client.send(line)
        await_reading(node)
        blocked = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
        eventually(lambda: observer.execute(blocked).fetchone())


def test_a_node_whose_lease_was_taken_stores_and_announces_nothing(nodes, database):
    [node] = nodes(1)
    x, o = pair(node.guest(), node.guest(), "time=60")
    send_while_the_lease_is_taken(database, node, x, "MOVE 2 2")
    x.until("MOVED", "GAME")
    assert x.keyword == "GAME"
    o.until("GAME")
    finish(x, o, X_WINS)


def test_redis_restarts_empty(nodes, redis):
    a, b = nodes(2, "--grace", "0")
    waiting = a.guest()
    waiting.ask("JOIN omok", "WAIT")
    near, far, x, o = seated_across(a, b, "time=3")
    play(x, o, X_WINS[:2])
    redis.stop()
    near.until("AWAY")
    far.until("PAUSED")
    assert far.ask("MOVE 3 1", "ERR") == ["paused"]
    late = b.guest()
    late.ask("JOIN omok", "WAIT")
    time.sleep(3.2)
    redis.start()
    finish(x, o, X_WINS[2:])
    assert (waiting.until("START")[0], late.until("START")[0]) == ("x", "o")


def test_after_redis_was_away_nobody_has_forfeited_and_pairs_form_again(nodes, redis):
    a, b = nodes(2, "--grace", "1")
    _, far, _, _ = seated_across(a, b)
    x, o = pair(a.guest(), a.guest(), "time=60")
    redis.stop()
    far.until("PAUSED")
    far.close()
    x.close()
    o.until("AWAY")
    back = resumed(b, x)
    assert o.until("AWAY", "WIN") == ["120"]
    redis.start()
    finish(back, o, X_WINS)
    play(*seated_across(a, b)[2:], X_WINS)


def test_a_short_stall_costs_neither_time_nor_a_place_in_the_queue(nodes, redis):
    a, b = nodes(2)
    near, far, _, _ = seated_across(a, b, "omok time=1")
    redis.process.send_signal(signal.SIGSTOP)
    near.ask("MOVE 1 1", "HOLD")
    time.sleep(1.1)
    redis.process.send_signal(signal.SIGCONT)
    far.until("TURN")
    time.sleep(0.4)
    assert far.ask("MOVE 2 2", "MOVED") == ["o", "2", "2"]

    host, guest = a.guest(), b.guest()
    host.ask("JOIN time=60", "WAIT")
    a.process.send_signal(signal.SIGSTOP)
    guest.ask("JOIN time=60", "WAIT")
    a.process.send_signal(signal.SIGCONT)
    assert host.until("GAME") == guest.until("GAME")


@pytest.fixture
def slow_commits(database):
    """Makes each new game or move take 0.4 s to store, has a client send a line, and returns in mid-commit."""

    def send(client, line):
        with psycopg.connect(database) as db:
            db.execute(
                "CREATE FUNCTION nap() RETURNS trigger LANGUAGE plpgsql "
                "AS 'BEGIN PERFORM pg_sleep(0.4); RETURN NEW; END'"
            )
            db.execute(
                "CREATE TRIGGER nap BEFORE INSERT OR UPDATE OF moves ON tables FOR EACH ROW EXECUTE FUNCTION nap()"
            )
        client.send(line)
        with psycopg.connect(database, autocommit=True) as db:
            napping = "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()"
            eventually(lambda: db.execute(napping).fetchone())

    return send


@pytest.mark.parametrize("line", ["LEAVE", "JOIN omok", "BOT"])
def test_leaving_as_the_rematch_begins_is_refused_and_forfeits_nothing(nodes, slow_commits, line):
    near, far, _, _ = seated_across(*nodes(2, "--grace", "0"))
    near.ask("RESIGN", "AGAIN")
    far.ask("y", "OK")
    slow_commits(near, "y")
    assert far.ask(line, "ERR", "LOBBY", "WAIT", "TOKEN") == ["state"]
    assert far.last["GAME"] == near.until("GAME")


def test_a_seat_is_taken_over_from_any_node_at_any_moment(nodes, slow_commits):
    a, b = nodes(2)
    host, old, new = a.guest(), b.member("bob"), a.guest()
    host.ask("JOIN time=60", "WAIT")
    slow_commits(old, "JOIN time=60")
    new.ask(f"LOGIN bob {PASSWORD}", "START")
    assert old.until("BYE") == ["replaced"]
    new.ask("RESIGN", "AGAIN")
    host.until("AGAIN")
    assert resumed(b, host).until("WIN") == ["resign"]
    assert (host.until("BYE"), new.until("BYE")) == (["replaced"], ["declined"])


def test_a_result_is_told_once_when_a_rematch_is_lost_with_the_lease(nodes, database):
    [node] = nodes(1)
    x, o = pair(node.guest(), node.guest(), "time=60")
    x.ask("RESIGN\r\ny", "OK")
    send_while_the_lease_is_taken(database, node, o, "y")
    x.until("LOSE", "LOBBY")
    assert x.keyword == "LOBBY"


def test_an_app_misses_nothing_when_the_relay_breaks(nodes, redis, slow_commits):
    a, b = nodes(2)
    person = a.guest()
    person.ask("JOIN omok", "WAIT")
    with connect(f"ws://{HOST}:{b.web}/websockets", proxy=None) as app:
        game = json.loads(app.recv(20))["gameId"]
        for index, (row, column) in enumerate(X_MAKES_FIVE):
            if index == 1:
                redis.process.send_signal(signal.SIGSTOP)
            if index % 2:
                app.send(json.dumps({"gameId": game, "player": 2, "row": row - 1, "col": column - 1}))
            elif index == 8:
                slow_commits(person, f"MOVE {row} {column}")
            else:
                person.send(f"MOVE {row} {column}")
            if index == 1:
                await_reading(b)
            if index in (1, 8):
                redis.stop()
                redis.start()
            move = json.loads(app.recv(20))["moveResult"]
            assert move == {"player": index % 2 + 1, "row": row - 1, "col": column - 1, "status": int(index == 8)}


def test_nobody_waits_for_an_app_whose_node_has_stopped(nodes):
    a, b = nodes(2)
    person = a.guest()
    person.ask("JOIN rounds=3 time=60", "WAIT")
    b.connect(b.json).read()
    b.process.terminate()
    assert person.until("VOID", "AWAY") == ["restart"]


def test_a_crowd_over_two_nodes_is_paired_in_joining_order(nodes):
    cluster, rng = nodes(2), Random(1)
    crowd = [rng.choice(cluster).guest() for _ in range(60)]
    for client in crowd:
        client.ask("JOIN omok", "WAIT", "TOKEN")
    assert [first.until("START")[1] for first in crowd[::2]] == [second.name for second in crowd[1::2]]


def test_bursts_of_joins_and_of_disconnections_freeze_nothing(nodes):
    a, b = nodes(2)
    crowd, hosts = ([a.guest() for _ in range(200)] for _ in range(2))
    a.process.send_signal(signal.SIGSTOP)  # So that it reads them all in one turn.
    for number, (client, host) in enumerate(zip(crowd, hosts, strict=True)):
        client.send("JOIN omok")
        host.send(f"JOIN room=r{number}")
    a.process.send_signal(signal.SIGCONT)
    for client, host in zip(crowd, hosts, strict=True):
        client.until("TURN", "HOLD")
        host.until("WAIT")
    for host in hosts:
        host.close()
    for mover in [client for client in crowd if client.keyword == "TURN"]:
        mover.ask("MOVE 1 1", "MOVED")
    assert seated_across(a, b, "time=1")[2].until("LOSE") == ["timeout"]


def test_the_operator_reaches_both_nodes(nodes, database, tictactoe):
    a, b = nodes(2)
    ada, bob = pair(a.member("ada"), b.member("bob"), "omok")

    def admin(*words):
        return tictactoe("admin", "--db", database, *words)

    listed = [line.split() for line in admin("who").splitlines() if not line.startswith("Connected")]
    assert listed == [["ada", HOST, "playing"], ["bob", HOST, "playing"]]
    admin("ban", "bob")
    assert (bob.until("BYE"), ada.until("AWAY")) == (["banned"], ["30"])
    admin("ban", HOST)
    assert ada.until("BYE") == ["banned"]
    assert [a.request("GET", path).status for path in ("/", "/healthz")] == [403, 200]
    eventually(lambda: all(node.log.count("Admin ban from") == 2 for node in (a, b)))


class Regular:
    """Plays scripted rated games in one room, on whichever node is up."""

    def __init__(self, name, room, cluster, seed, games):
        self.name, self.room, self.cluster, self.games = name, room, cluster, games
        self.rng = Random(seed)
        self.announced = {}
        self.results = {}

    def run(self, database):
        with psycopg.connect(database, autocommit=True) as self.db:
            self.play_all_games()

    def play_all_games(self):
        give_up = time.monotonic() + 150
        while len(self.history()) < self.games:
            assert time.monotonic() < give_up
            try:
                client = self.rng.choice(self.cluster).guest()
                with client.socket:
                    self.play_on(client)
                    client.close()
            except OSError:
                time.sleep(0.1)

    def history(self):
        return self.db.execute("SELECT id FROM games WHERE room = %s AND reason <> 'restart'", [self.room]).fetchall()

    def play_on(self, client):
        client.send(f"SET board line\r\nSET stay on\r\nLOGIN {self.name} {PASSWORD}\r\nPING")
        client.socket.settimeout(15)
        while True:
            fields = client.until("PONG", "LOBBY", "AGAIN", "TURN", "MOVED", "WIN", "LOSE", "DRAW", "VOID", "ERR")
            game = client.last.get("GAME", [None])[0]
            if client.keyword == "TURN":
                script = [X_WINS, O_WINS, DRAWN][int(game[-2:], 16) % 3]
                time.sleep(self.rng.random() / 5)
                client.send("MOVE {} {}".format(*script[9 - client.last["BOARD"][0].count(".")]))
            elif client.keyword == "MOVED":
                self.announced.setdefault(game, []).append((int(fields[1]), int(fields[2])))
            elif client.keyword in ("WIN", "LOSE", "DRAW", "VOID"):
                self.results.setdefault(game, set()).add((client.keyword, *fields))
            elif len(self.history()) >= self.games:
                return
            elif client.keyword == "AGAIN":
                client.send("AGAIN y")
            elif client.keyword == "ERR" and game is None:
                return  # The account's old place has yet to lapse.
            elif client.keyword == "LOBBY" or (client.keyword == "PONG" and game is None):
                client.last.pop("GAME", None)
                client.send(f"JOIN time=60 room={self.room}")


def test_200_games_through_random_kills(nodes, database):
    cluster, rng = nodes(3, "--grace", "60"), Random(8)
    regulars = [Regular(f"p{n}", f"room{n // 2}", cluster, n, games=20) for n in range(20)]
    for regular in regulars:
        cluster[0].guest().ask(f"REGISTER {regular.name} {PASSWORD}", "USER")
    kills = 0
    with ThreadPoolExecutor(len(regulars)) as threads:
        runs = [threads.submit(regular.run, database) for regular in regulars]
        while not all(run.done() for run in runs) and kills < 4:
            time.sleep(2 + 3 * rng.random())
            victim = rng.choice(cluster)
            victim.kill()
            victim.start()
            kills += 1
        for run in runs:
            run.result()

    with psycopg.connect(database) as db:
        rows = db.execute("SELECT id, moves, reason, a_name, b_name, winner FROM games").fetchall()
        [(total, results)] = db.execute("SELECT sum(rating), sum(wins + losses + draws) FROM ratings")
    assert kills >= 2
    by_name = {regular.name: regular for regular in regulars}
    for game, moves, reason, *names, winner in rows:
        if reason == "restart":  # Only if a node died in the moment of pairing, before its player had heard a move.
            assert len(points_of(moves)) <= 1 and not all(game in by_name[name].announced for name in names)
            assert all(by_name[name].results.get(game, set()) <= {("VOID", reason)} for name in names)
            continue
        assert reason in ("line", "full")
        for seat, name in enumerate(names):
            stored = iter(points_of(moves))
            assert all(move in stored for move in by_name[name].announced.get(game, []))
            verdict = "DRAW" if winner is None else "WIN" if winner == seat else "LOSE"
            assert by_name[name].results.get(game, set()) <= {(verdict, reason)}
    assert (sum(reason != "restart" for _, _, reason, *_ in rows), total, results) == (200, 1500 * 20, 400)


def refusal(tictactoe, *arguments):
    listeners = "--port", unused_port(), "--json", "off", "--web", "off"
    [line] = tictactoe("serve", *listeners, *arguments, status=1).splitlines()
    return line


def test_a_cluster_that_cannot_work_is_refused_in_one_line(nodes, database, redis, tictactoe):
    assert "needs PostgreSQL" in refusal(tictactoe, "--cluster", redis.url)
    unreachable = refusal(tictactoe, "--cluster", f"redis://:hunter@2@{HOST}:{unused_port()}", "--db", database)
    assert "Cannot use Redis" in unreachable
    assert "hunter" not in unreachable
    with redis_client.Redis.from_url(redis.url) as admin:
        admin.execute_command("ACL SETUSER deaf on >secret +@all ~* resetchannels")
        admin.execute_command("ACL SETUSER least on >secret +subscribe +publish &tictactoe:*")
    deaf, least = (redis.url.replace("//", f"//{user}:secret@") for user in ("deaf", "least"))
    assert "&tictactoe:*" in refusal(tictactoe, "--cluster", deaf, "--db", database)
    play(*seated_across(*nodes(2, "--cluster", least))[2:], X_WINS)
    assert "another server" in refusal(tictactoe, "--db", database)


def test_a_single_node_imports_none_of_this(tmp_path):
    check = """
import sys
from twisted.scripts.twistd import ServerOptions
from tictactoe_tw import tap
options = ServerOptions()
options.parseOptions(["tictactoe", "--db", "memory", "--port", "0", "--json", "off", "--web", "off"])
tap.makeService(options.subOptions)
print([name for name in sys.modules if "cluster" in name or name == "redis"])
"""
    assert subprocess.check_output([sys.executable, "-c", check], text=True, cwd=tmp_path) == "[]\n"


@on_an_empty_database
def test_a_running_node_of_1_0_is_not_migrated_under_and_its_games_outlive_it(nodes, redis, database, tictactoe):
    facts = json.loads((RELEASE / "facts.json").read_text())["postgres"]
    with psycopg.connect(database, autocommit=True) as old_node:
        old_node.execute((RELEASE / "postgres.sql").read_bytes())
        old_node.execute("SET search_path = public; SELECT pg_advisory_lock_shared(1953788930)")
        old_node.execute("INSERT INTO nodes VALUES ('old.0', 1e12); UPDATE tables SET node = 'old.0'")
        assert "Stop all of its nodes" in refusal(tictactoe, "--cluster", redis.url, "--db", database)
        assert old_node.execute("SELECT version_num FROM alembic_version").fetchall() == [("tictactoe_0001",)]
    for node in nodes(2):
        assert node.guest().ask(f"RESUME {facts['live_token']}", "START")[1] == "ada"


def test_a_node_whose_way_to_the_database_hangs_sends_its_players_to_another(serve, nodes, redis, database):
    [healthy], port = nodes(1), urlsplit(database).port
    with closing(Relay(port)) as relay:
        cut_off = serve("--cluster", redis.url, "--db", database.replace(f":{port}", f":{urlsplit(relay.url).port}"))
        ann, bob = healthy.member("ann"), cut_off.member("bob")
        ann.ask("TOURNAMENT NEW cup time=60 wait=2", "OK")
        for entrant in ann, bob:
            entrant.ask("JOIN tournament=cup", "ENTERED")
        relay.stall()
        assert bob.until("BYE") == ["restart"]
        assert cut_off.request("GET", "/healthz").status == 503
        ann.ask("TOURNAMENT START cup", "PAIRING")
        time.sleep(3)  # This is longer than the tournament waits for someone who is absent by their own fault.
        back = healthy.member("bob", "LOGIN")
        back.send("JOIN tournament=cup")
        finish(ann, back, X_WINS)
