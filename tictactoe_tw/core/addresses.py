"""Where a peer is."""

from ipaddress import ip_address


def is_local(address: str | None) -> bool:
    """None stands for a UNIX socket."""
    return address is None or ip_address(address).is_loopback
