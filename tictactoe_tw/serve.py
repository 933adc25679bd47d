"""``tictactoe serve``: ``twistd -n tictactoe``, for installs that put no ``twistd`` on the path."""

from twisted.scripts import twistd


def main(argv: list[str]) -> int:
    options = twistd.ServerOptions()  # type: ignore[attr-defined]
    no_pidfile = ["--pidfile="] if "pidfile" in options else []  # On Windows, twistd has none.
    options.parseOptions(["--nodaemon", *no_pidfile, "tictactoe", *argv])
    twistd.runApp(options)
    return 0
