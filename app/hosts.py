"""Host names. The client needs this too, so it loads no web framework."""

from ipaddress import ip_address


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False
