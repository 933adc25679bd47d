"""The examples in the manual, for the tests that run them."""

import re
import shlex
import textwrap
from pathlib import Path


def page(name):
    return (Path(__file__).parents[2] / "docs" / f"{name}.rst").read_text()


def from_the_manual(name, caption):
    return textwrap.dedent(re.search(rf":caption: {caption}\n((?:\n|   .*\n)+)", page(name))[1]).lstrip()


def shown_commands(name, beginning):
    found = [shlex.split(line) for line in re.findall(rf"\$ ({beginning}.*)", page(name))]
    assert found
    return found
