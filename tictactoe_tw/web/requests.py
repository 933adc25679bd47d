"""What a request says of who sent it, and what goes back."""

import json
from dataclasses import dataclass, field

from twisted.web.server import Request

from tictactoe_tw.core.records import Credentials, Key, Password


@dataclass(eq=False)
class Response(Exception):
    """Returned by a route, or raised from deeper down."""

    body: str | bytes
    status: int = 200
    content_type: str = "text/plain; charset=utf-8"
    headers: dict[str, str] = field(default_factory=dict)


def as_json(value: object) -> Response:
    return Response(
        json.dumps(value, ensure_ascii=False, check_circular=False), content_type="application/json; charset=utf-8"
    )


def header(request: Request, name: str) -> str:
    values = request.requestHeaders.getRawHeaders(name.encode(), [])
    return b",".join(values).decode("latin-1")


def argument(request: Request, name: str) -> str | None:
    values = (request.args or {}).get(name.encode())
    return values[0].decode(errors="replace") if values else None


def credentials(request: Request) -> Credentials | None:
    """A key as a Bearer token, or HTTP Basic. Most clients send that in UTF-8, and some still in Latin-1."""
    scheme, _, value = header(request, "authorization").partition(" ")
    if not scheme:
        return None
    if scheme.lower() == "bearer":
        return Key(value.strip())
    name, password = request.getUser(), request.getPassword()
    try:
        return Password(name.decode(), password.decode())
    except UnicodeDecodeError:
        return Password(name.decode("latin-1"), password.decode("latin-1"))
