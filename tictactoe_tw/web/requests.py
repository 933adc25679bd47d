"""What a request says of who sent it, and what goes back."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address

from twisted.web.server import Request

from tictactoe_tw.net.gate import host_of, limit_key


@dataclass(eq=False)
class Response(Exception):
    """Returned by a route, or raised from deeper down."""

    body: str | bytes
    status: int = 200
    content_type: str = "text/plain; charset=utf-8"
    headers: dict[str, str] = field(default_factory=dict)


def as_json(value: object) -> Response:
    return Response(json.dumps(value, ensure_ascii=False), content_type="application/json; charset=utf-8")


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


def is_from_origin(request: Request, further_origins: Iterable[str]) -> bool:
    """Programs other than browsers send no Origin. An https one may have come through a proxy that ends TLS."""
    origin, host = header(request, "origin").lower(), header(request, "host").lower()
    own = [f"https://{host}"] if request.isSecure() else [f"https://{host}", f"http://{host}"]
    return origin in ("", *own, *further_origins)


@dataclass
class Proxies:
    networks: list[IPv4Network | IPv6Network]

    def trusts(self, host: str | None) -> bool:
        address = ip_address(host or "127.0.0.1")
        if isinstance(address, IPv6Address):
            address = address.ipv4_mapped or address
        return any(address in network for network in self.networks)

    def client(self, request: Request) -> str | None:
        """The address to count limits against. Only what trusted proxies added to X-Forwarded-For is believed."""
        host = host_of(request.transport)
        forwarded = [hop.strip() for hop in header(request, "x-forwarded-for").split(",")]
        while forwarded and self.trusts(host):
            try:
                host = str(ip_address(forwarded.pop()))
            except ValueError:
                break
        return limit_key(host)
