"""How the page's files are sent, and for how long a browser may keep them."""

import gzip
import html
import json
import re
import shutil
import struct
from functools import partial
from pathlib import Path
from urllib.parse import urljoin

import pytest

from tictactoe_tw.game.settings import Settings
from tictactoe_tw.web import files, pages
from tictactoe_tw.web.files import MAX_DETOURS, StaticFiles
from tictactoe_tw.web.languages import Language

GZIP = {"Accept-Encoding": "gzip, deflate, br"}
UNKNOWN = "/static/0123456789abcdef/main.js"


@pytest.fixture
def get(serve):
    return partial(serve().request, "GET")


def linked_from(page, relation=r"\w+"):
    return [f"/{path}" for path in re.findall(rf'<(?:{relation}) [^>]*(?:src|href)="(\w[^"]*)"', page.body.decode())]


def test_text_is_compressed_for_whoever_takes_that(get):
    for path in ["/", "/projector", "/static/main.js", linked_from(get("/"), "script")[-1]]:
        plain, packed = get(path), get(path, GZIP)
        assert (plain.getheader("Content-Encoding"), packed.getheader("Content-Encoding")) == (None, "gzip")
        assert gzip.decompress(packed.body) == plain.body == get(path, {"Accept-Encoding": "gzip;q=0"}).body
        assert all("Accept-Encoding" in response.getheader("Vary") for response in (plain, packed))
        have_packed = {"If-None-Match": packed.getheader("ETag")}
        assert (get(path, GZIP | have_packed).status, get(path, have_packed).status) == (304, 200)


def test_only_what_has_a_fingerprint_is_kept_without_asking(get):
    for page in "/", "/projector":
        assert get(page).getheader("Cache-Control") == "no-cache"
        for path in linked_from(get(page)):
            response, has_fingerprint = get(path), bool(re.search("/[0-9a-f]{16}/", path))
            assert (response.status, "immutable" in response.getheader("Cache-Control")) == (200, has_fingerprint)
            assert has_fingerprint or not path.endswith((".js", ".css"))


@pytest.mark.parametrize(
    ("edited", "moved"),
    [
        ("views/records/coach.js", {"main.js"}),
        ("lib/dom.js", {"main.js", "projector.js"}),
        ("images/wood.svg", {"style/page.css", "style/projector.css"}),
    ],
)
def test_a_change_moves_whatever_leads_to_it_and_nothing_else(tmp_path, edited, moved):
    folder = shutil.copytree(Path(files.__file__).with_name("static"), tmp_path / "static")
    with (folder / edited).open("a") as file:
        file.write("\n")
    before, after = files.static_files().addresses, StaticFiles(folder).addresses
    assert {path for path in before if before[path] != after[path]} == moved


def test_a_single_server_says_at_once_that_it_has_no_file_of_another_version(get):
    assert (get(UNKNOWN).status, get(UNKNOWN).getheader("Cache-Control")) == (404, "no-store")


def test_a_file_of_another_version_is_sought_on_other_nodes_and_then_given_up(lone_node):
    get, path = partial(lone_node.request, "GET"), UNKNOWN
    for _ in range(MAX_DETOURS):
        response = get(path)
        assert (response.status, response.getheader("Connection")) == (307, "close")
        assert response.getheader("Cache-Control") == "no-store"
        path = urljoin(path, response.getheader("Location"))
        assert path.startswith(f"{UNKNOWN}?")
    for missing in path, f"{UNKNOWN}?detour=x", f"{UNKNOWN}%0d%0aA:b", "/static/nothing.js", "/page/manifest/xx":
        assert (get(missing).status, get(missing).getheader("Cache-Control")) == (404, "no-store")


def test_the_pages_that_were_among_the_files_lead_to_their_places(get):
    for path, place in ("/static/index.html", "/"), ("/static/projector.html", "/projector"):
        assert urljoin(f"/club{path}", get(path).getheader("Location")) == f"/club{place}"


def test_the_manifest_starts_the_page_under_any_path_and_has_its_icons(get):
    [path] = linked_from(get("/"), 'link rel="manifest"')
    manifest = json.loads(get(path).body)
    assert urljoin(f"/club{path}", manifest["start_url"]) == "/club/"
    for icon in manifest["icons"]:
        picture = get(urljoin(f"/club{path}", icon["src"]).removeprefix("/club"))
        width, height = struct.unpack_from(">II", picture.body, 16)
        assert (picture.getheader("Content-Type"), f"{width}x{height}") == (icon["type"], icon["sizes"])
    assert [icon["sizes"] for icon in manifest["icons"]] == ["192x192", "512x512"]


def test_the_manifests_name_is_the_pages_title_in_its_language():
    english = pages.page(Settings())["en"].encoded_for("").body.decode()
    title = html.unescape(re.search("<title>(.*)</title>", english)[1])
    manifest = json.loads(pages.manifest_in(Language("ko", {title: "오목"})).encoded_for("").body)
    assert (manifest["name"], manifest["lang"]) == ("오목", "ko")
