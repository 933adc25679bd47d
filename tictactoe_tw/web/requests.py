"""What a request says of who sent it, and what goes back."""

import json
from dataclasses import dataclass, field

from twisted.web.server import Request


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


def credentials(request: Request) -> tuple[str, str] | None:
    """HTTP Basic. Most clients send UTF-8, and some still send Latin-1."""
    if not header(request, "authorization"):
        return None
    name, password = request.getUser(), request.getPassword()
    try:
        return name.decode(), password.decode()
    except UnicodeDecodeError:
        return name.decode("latin-1"), password.decode("latin-1")
