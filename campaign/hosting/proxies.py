"""Who is at the other end of a request.

uvicorn puts the client's address in ``REMOTE_ADDR``, reading ``X-Forwarded-For`` only on a connection from one of
the ``trusted`` proxies. Nothing else should take an address from a header.
"""

import os
from ipaddress import ip_address, ip_network

from django.http import HttpRequest

from campaign.hosting.errors import HostingError

THIS_MACHINE = "127.0.0.1 ::1 ::ffff:127.0.0.1"
FORWARDING_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP", "Via")


def trusted(public_url: str) -> list[str]:
    """``serve`` speaks only HTTP, so an https address means that there is a proxy. Otherwise nobody is believed."""
    given = os.environ.get("TALLYSTICK_PROXIES") or (THIS_MACHINE if public_url.startswith("https://") else "")
    try:
        return [str(ip_network(each)) for each in given.replace(",", " ").split()]
    except ValueError:
        raise HostingError(
            f"TALLYSTICK_PROXIES must list addresses or networks, such as 10.0.0.2,192.168.0.0/16. It is {given}"
        ) from None


def is_local(request: HttpRequest) -> bool:
    """Whether a program on this machine sent it, and not a stranger by way of a proxy on this machine."""
    if any(header in request.headers for header in FORWARDING_HEADERS):
        return False
    # A proxy that adds no header still passes on the public name.
    host = request.get_host().lower()
    host = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    return _is_loopback(request.META.get("REMOTE_ADDR", "")) and (host == "localhost" or _is_loopback(host))


def _is_loopback(text: str) -> bool:
    try:
        # A server that listens on "::" sees IPv4 clients in this form.
        return ip_address(text.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False
