"""The page in a headless browser, against a real server and the clients of its other ports."""

import os
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import LAN_HOST, VEIL, Relay, Tab
from tests.support.real import HOST, PATIENCE, need

NETWORK_FAILED = re.compile("WebSocket|Failed to load resource|Loading module from|connection to .*ws:")

expect.set_options(timeout=PATIENCE * 1000)


def launch(playwright, name):
    if name == "firefox":
        preferences = {"network.dns.localDomains": LAN_HOST, "network.proxy.type": 0}
        return playwright.firefox.launch(
            channel="moz-firefox", executable_path=need("firefox-esr"), firefox_user_prefs=preferences
        )
    flags = ["--disable-gpu", f"--host-resolver-rules=MAP {LAN_HOST} {HOST}", "--no-proxy-server"]
    return playwright.chromium.launch(executable_path=need("chromium-headless-shell"), args=flags)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright, os.environ.get("PAGE_BROWSER", "chromium"))


@pytest.fixture
def server(serve):
    return serve("--move-time", "120")


@pytest.fixture
def relay(server):
    with closing(Relay(server.web)) as relay:
        yield relay


@pytest.fixture
def visit(browser, server):
    """Opens the page in a browser profile of its own. An exception, console error or CSP violation fails the test.

    To save time, only a page that ``is_drawn`` has its pixels and its animations. A screenshot needs that.
    """
    contexts, errors = [], []

    def watch(page):
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))

    def open_tab(url=None, is_drawn=False, **options):
        contexts.append(browser.new_context(reduced_motion="no-preference" if is_drawn else "reduce", **options))
        if not is_drawn:
            contexts[-1].add_init_script(VEIL)
        contexts[-1].on("page", watch)
        page = contexts[-1].new_page()
        page.goto(url or f"http://{HOST}:{server.web}/")
        return Tab(page)

    yield open_tab
    for context in contexts:
        context.close()
    assert [error for error in errors if not NETWORK_FAILED.search(error)] == []
