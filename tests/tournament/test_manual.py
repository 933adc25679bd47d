"""The manual's page on tournaments, carried out on a real server."""

import csv
import json
import os
import subprocess

from sgfmill import sgf_grammar

from tests.support.lines import PASSWORD
from tests.support.manual import from_the_manual, shown_commands
from tests.support.real import PATIENCE, TICTACTOE, eventually


def test_a_swiss_of_bots_and_its_downloads(serve, tmp_path):
    server = serve()
    (tmp_path / "my_bot.py").write_text(from_the_manual("bots", "my_bot.py"))
    host = server.member("host")
    make, start = from_the_manual("tournaments", "The organiser").split("\n")[:2]
    host.ask(make, "OK")
    [words] = shown_commands("tournaments", "tictactoe bot")
    bots = []
    for name in "ann", "bob", "민수":
        argv = [{"tictactoe": TICTACTOE, "HOST": server.address, "ann": name}.get(word, word) for word in words]
        bots.append(subprocess.Popen(argv, cwd=tmp_path, env=os.environ | {"TICTACTOE_PASSWORD": PASSWORD}))
    try:
        eventually(lambda: host.ask("TOURNAMENT LIST", "EVENT")[2] == "3")
        host.ask(start, "OK")
        assert [bot.wait(3 * PATIENCE) for bot in bots] == [0] * 3
    finally:
        for bot in bots:
            bot.kill()

    answer = server.request("GET", "/tournaments/BOTS")
    document = json.loads(answer.text)
    assert (document["state"], len(document["stages"])) == ("over", 3)
    assert server.request("GET", "/tournaments/bots", {"If-None-Match": answer.headers["ETag"]}).status == 304
    rows = list(csv.DictReader(server.request("GET", "/tournaments/bots/standings.csv").text[1:].splitlines()))
    assert [(row["name"], float(row["points"])) for row in rows] == [
        (r["name"], r["points"]) for r in document["standings"]
    ]
    assert all(sum(float(row[f"result {n}"]) for n in "123") == float(row["points"]) for row in rows)
    assert (
        len(sgf_grammar.parse_sgf_collection(server.request("GET", "/tournaments/bots/games.sgf").text.encode())) == 3
    )
    assert [server.request("GET", f"/tournaments/{name}").status for name in ("none", "%00")] == [404, 404]
