"""A guard that keeps tests, and the Python processes they start, from reaching beyond this machine."""

import ipaddress
import os
import sys
from pathlib import Path

RECORD = "LOOPBACK_GUARD_RECORD"
"""Names a file of refused attempts, so that one fails its test even if the error is swallowed."""


def is_local(host):
    if isinstance(host, bytes):
        host = host.decode(errors="replace")
    if host is None or host.lower() == "localhost":
        return True
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def outside_host(event, arguments):
    """The host beyond this machine that an audit event is about to contact or look up, if any."""
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
        # A unix socket's address is a path, not a tuple.
        host = arguments[1][0] if isinstance(arguments[1], tuple) else None
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = arguments[0]
    else:
        return None
    return None if is_local(host) else host


def refuse_outside(event, arguments):
    if host := outside_host(event, arguments):
        if record := os.environ.get(RECORD):
            with Path(record).open("a") as attempts:
                print(host, file=attempts)
        raise PermissionError(f"tests may only reach this machine, not {host}")


def guard():
    """Guard this process for the rest of its life."""
    sys.addaudithook(refuse_outside)


def guard_children():
    """Guard every Python process that inherits this one's environment."""
    here = Path(__file__).parent
    paths = [here / "guarded", here.parent.parent, *filter(None, [os.environ.get("PYTHONPATH")])]
    os.environ["PYTHONPATH"] = os.pathsep.join(map(str, paths))
