"""What the page fetches and when, also through outages, upgrades and proxies."""

import re
from collections import Counter
from contextlib import closing
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.support.real import HOST, PATIENCE

FINGERPRINT = re.compile("/[0-9a-f]{16}/")
ANOTHER_VERSION = "/0123456789abcdef/"
LEADERS = re.compile(r"/leaders\.js")


def fetched(page):
    """The names of the scripts and style sheets that came over the network."""
    entries = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.toJSON())")
    names = [entry["name"].rpartition("/")[2] for entry in entries if entry["transferSize"]]
    return sorted(name for name in names if name.endswith((".js", ".css")))


def test_a_game_needs_three_files_and_a_second_visit_none(server, visit):
    tab = visit()
    tab.host(server.guest())
    tab.move(6, 6)
    tab.resign()
    expect(tab.status).to_contain_text("You resigned")
    assert fetched(tab.page) == ["main.js", "page.css", "too-old.js"]
    tab.follow("Leaders")
    tab.shows("Leaderboard")
    assert fetched(tab.page) == ["leaders.js", "main.js", "page.css", "too-old.js"]
    second = tab.another(tab.page.url)
    second.shows("Leaderboard")
    assert fetched(second.page) == []


@pytest.mark.parametrize("fault", [lambda route: route.abort(), lambda route: None], ids=["failed", "stalled"])
def test_a_view_that_did_not_come_is_tried_again(visit, fault):
    tab = visit()
    tab.page.evaluate("window.isSameLoad = true")
    tab.page.route(LEADERS, fault, times=1)
    tab.follow("Leaders")
    expect(tab.page.get_by_text("No rated games here yet.")).to_be_visible()
    assert tab.page.evaluate("window.isSameLoad")


def test_after_an_upgrade_a_missing_view_reloads_the_page_but_not_during_a_game(server, visit):
    tab = visit()
    page, home = tab.page, f"http://{HOST}:{server.web}/"
    tab.host(server.guest())
    tab.move(6, 6)
    page.evaluate("window.isSameLoad = true")
    upgraded = FINGERPRINT.sub(ANOTHER_VERSION, server.request("GET", "/").text)

    def answer_as_upgraded(route):
        """There is only one real version, so it stands for the new one too, from the reload on."""
        if route.request.is_navigation_request():
            page.unroute(LEADERS)
            route.continue_()
        else:
            route.fulfill(body=upgraded)

    page.route(LEADERS, lambda route: route.fulfill(status=404))
    page.route(home, answer_as_upgraded)
    with page.expect_request(re.compile(r"leaders\.js\?attempt=2")):
        tab.follow("Leaders")
    tab.shows("Loading…")
    tab.follow("Go back")
    tab.resign()
    expect(tab.status).to_contain_text("You resigned")
    assert page.evaluate("window.isSameLoad")
    tab.follow("Leaders")
    tab.shows("Leaderboard")
    assert not page.evaluate("window.isSameLoad")


class Balancer(BaseHTTPRequestHandler):
    """Serves the page under /club. The first two requests for each file meet a node that does not know it."""

    def do_GET(self):
        if not self.path.startswith("/club/"):
            return self.send_error(404)
        path = self.path.removeprefix("/club")
        file = path.partition("?")[0]
        self.server.requests[file] += 1
        if self.server.requests[file] <= 2:
            path = FINGERPRINT.sub(ANOTHER_VERSION, path)
        with closing(HTTPConnection(HOST, self.server.node, timeout=PATIENCE)) as node:
            node.request("GET", path)
            response = node.getresponse()
            self.send_response_only(response.status)
            for name, value in response.getheaders():
                self.send_header(name, value)
            self.end_headers()
            return self.wfile.write(response.read())

    def log_message(self, *_):
        pass


def test_the_page_loads_under_a_path_from_nodes_that_differ(lone_node, visit):
    with ThreadingHTTPServer((HOST, 0), Balancer) as balancer:
        balancer.node, balancer.requests = lone_node.web, Counter()
        Thread(target=balancer.serve_forever, daemon=True).start()
        try:
            tab = visit(f"http://{HOST}:{balancer.server_port}/club/#/leaders")
            tab.shows("Leaderboard")
            expect(tab.page.locator("body")).to_have_css("background-color", "rgb(246, 241, 231)")
        finally:
            balancer.shutdown()
    assert min(count for path, count in balancer.requests.items() if path.endswith((".js", ".css"))) == 3
