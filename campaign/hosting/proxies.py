"""Who is at the other end of a request.

uvicorn puts the client's address in ``REMOTE_ADDR``, reading ``X-Forwarded-For`` only on a connection from one of
the ``trusted`` proxies. Nothing else should take an address from a header.
"""

import os
from ipaddress import ip_network

from campaign.hosting.errors import HostingError

THIS_MACHINE = "127.0.0.1 ::1 ::ffff:127.0.0.1"


def trusted(public_url: str) -> list[str]:
    """``serve`` speaks only HTTP, so an https address means that there is a proxy. Otherwise nobody is believed."""
    given = os.environ.get("TALLYSTICK_PROXIES") or (THIS_MACHINE if public_url.startswith("https://") else "")
    try:
        return [str(ip_network(each)) for each in given.replace(",", " ").split()]
    except ValueError:
        raise HostingError(
            f"TALLYSTICK_PROXIES must list addresses or networks, such as 10.0.0.2,192.168.0.0/16. It is {given}"
        ) from None
