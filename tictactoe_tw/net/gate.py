"""Which connections are let in, and how many."""

import sys
from collections import Counter
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from twisted.internet.selectreactor import SelectReactor
from twisted.protocols.policies import ProtocolWrapper

from tictactoe_tw.core.addresses import is_local

RESERVED_DESCRIPTORS = 128
"""Kept from players: for the database, the bots' pipes, the log, and connections that are being turned away."""
_MAX_TURNING_AWAY = 32


def limit_key(host: str | None) -> str | None:
    """What limits are counted against: an IPv4 address, or an IPv6 /64, since one subscriber gets a whole one."""
    if host is None:
        return None
    address = ip_address(host.partition("%")[0])
    if isinstance(address, IPv6Address) and not address.is_loopback:
        address = address.ipv4_mapped or ip_network((address, 64), strict=False).network_address
    return str(address)


def host_of(transport: Any) -> str | None:
    """None on a UNIX socket."""
    host = getattr(transport.getPeer(), "host", None)
    return host.decode() if isinstance(host, bytes) else host


def is_proxied(transport: object) -> bool:
    """Whether a PROXY header will name the real peer. Twisted does not export that wrapper's class."""
    while isinstance(transport, ProtocolWrapper):
        if type(transport).__module__.startswith("twisted.protocols.haproxy"):
            return True
        transport = transport.transport
    return False


def raise_descriptor_limit(reactor: object) -> int:
    """Returns how many connections the limit then has room for."""
    if sys.platform == "win32":
        return 512 - RESERVED_DESCRIPTORS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports no hard limit, and then refuses more than its own.
    for wanted in (1 << 20, 10240) if hard == resource.RLIM_INFINITY else (hard,):
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        except (ValueError, OSError):
            continue
        soft = wanted
        break
    if isinstance(reactor, SelectReactor):
        soft = min(soft, 1024)
    return max(soft - RESERVED_DESCRIPTORS, soft // 4)


class Gate:
    def __init__(self, max_connections: int, max_per_address: int) -> None:
        self.admitted = 0
        self.sockets = 0
        """Also counts those that are being turned away or have yet to finish closing."""
        self._max_connections = max_connections
        self._max_per_address = max_per_address
        self._by_address: Counter[str | None] = Counter()

    @property
    def is_swamped(self) -> bool:
        """Even saying no takes a descriptor for a moment. Past this point, a socket is closed without a word."""
        return self.sockets >= self._max_connections + _MAX_TURNING_AWAY

    def has_room(self, address: str | None) -> bool:
        return self.admitted < self._max_connections and (
            self._by_address[address] < self._max_per_address or is_local(address)
        )

    def admit(self, address: str | None) -> None:
        self.admitted += 1
        self._by_address[address] += 1

    def release(self, address: str | None) -> None:
        self.admitted -= 1
        self._by_address[address] -= 1
        if not self._by_address[address]:
            del self._by_address[address]
