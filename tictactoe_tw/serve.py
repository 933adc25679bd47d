"""``tictactoe serve``: ``twistd -n tictactoe``, for installs that put no ``twistd`` on the path."""

from twisted.scripts import twistd


def main(argv: list[str]) -> int:
    options = twistd.ServerOptions()  # type: ignore[attr-defined]
    options.parseOptions(["--nodaemon", "--pidfile=", "tictactoe", *argv])
    twistd.runApp(options)
    return 0
