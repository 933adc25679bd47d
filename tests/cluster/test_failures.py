"""What can go wrong between nodes, on the fake clock."""

from tests.support.fake import keywords


def test_a_ticket_whose_commit_was_never_confirmed_blocks_nobody(make_cluster):
    world = make_cluster()
    unlucky = world.on(0).guest()
    world.lost_answers = 1
    assert unlucky.say("JOIN") == ["ERR unavailable"]
    world.lost_answers = 0
    world.advance(0.5)
    assert world.on(1).pair()[0].say("2 2")[0] == "MOVED x 2 2"


def test_a_pair_across_two_nodes_keeps_its_place_for_the_only_table(make_cluster):
    world = make_cluster(max_games=1)
    playing, _ = world.on(0).pair("omok")
    older = world.on(0).guest(), world.on(1).guest()
    younger = world.on(0).guest(), world.guest()
    for player in *older, *younger:
        player.say("JOIN")
    playing.say("RESIGN")
    world.advance(0.5)
    assert [keywords(player.heard())[:5] for player in (*older, *younger)] == ["TOKEN", "TOKEN", "", ""]


def test_a_nodes_own_games_can_be_reached_without_the_database(make_cluster):
    world = make_cluster().on(0)
    x, _ = world.pair()
    world.is_database_down = True
    for line in f"WATCH {x.name}", f"WATCH {x.last['GAME'][0]}", f"RESUME {x.last['TOKEN'][0]}":
        assert world.guest().say(line)[0].startswith("GAME")


def test_quitting_as_the_lease_is_lost_still_ends_the_connection(make_cluster):
    world = make_cluster(size=1)
    x, _ = world.pair()
    world.query("DELETE FROM leases RETURNING id")
    assert x.say("QUIT") == ["BYE quit"]
