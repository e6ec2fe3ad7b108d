"""Where the server listens, and the address by which other people reach it."""

import errno
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address, ip_address
from pathlib import Path

import ifaddr

from campaign.hosting.errors import HostingError

# Adapters of containers, virtual machines and VPNs, which the phones at the table are not on.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "bridge", "tun", "tap", "wg", "tailscale")


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        listener = socket.create_server(address[:2], family=family, dualstack_ipv6=address[0] == "::")
    except (socket.gaierror, UnicodeError):
        raise HostingError(f"There is no host named {host!r}. For the local network, use --host 0.0.0.0") from None
    except OSError as error:
        reasons: dict[int | None, str] = {
            errno.EADDRINUSE: f"Port {port} is already in use. Stop what is using it, or choose another --port.",
            errno.EACCES: f"This user may not use port {port}. Choose a --port above 1023.",
            errno.EADDRNOTAVAIL: f"{host} is not this machine's address. For the local network, use --host 0.0.0.0",
        }
        raise HostingError(reasons.get(error.errno, f"Cannot listen on {host}: {error.strerror}.")) from None
    # asyncio sets this only on sockets that it made. Without it, each answer can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def local_url(bound: str, port: int) -> str:
    return _url("127.0.0.1" if ip_address(bound).is_unspecified else bound, port)


def public_url(bound: str, port: int) -> str:
    """Empty if only this machine can reach the server."""
    if ip_address(bound).is_loopback:
        return ""
    host = lan_address(adapters(), default_adapter()) if ip_address(bound).is_unspecified else bound
    return _url(host, port) if host else ""


def own_names(bound: str) -> list[str]:
    """Everything else that people on the network might type to reach the server."""
    if ip_address(bound).is_loopback:
        return []
    name = socket.gethostname().lower()
    addresses = [ip.ip if isinstance(ip.ip, str) else ip.ip[0] for each in ifaddr.get_adapters() for ip in each.ips]
    return [name, f"{name.partition('.')[0]}.local", *addresses]


def lan_address(found: list[tuple[str, IPv4Address]], default: str) -> str:
    """The likeliest address on the home network. It is read from the adapters, so no packet is sent."""

    def unlikeliness(each: tuple[str, IPv4Address]) -> tuple[bool, ...]:
        name, address = each
        virtual = any(mark in name.lower() for mark in VIRTUAL)
        return address.is_link_local, virtual, name != default, not address.is_private, address.packed[0] != 192

    usable = [(name, address) for name, address in found if not address.is_loopback]
    return str(min(usable, key=unlikeliness)[1]) if usable else ""


def adapters() -> list[tuple[str, IPv4Address]]:
    return [(each.nice_name, IPv4Address(ip.ip)) for each in ifaddr.get_adapters() for ip in each.ips if ip.is_IPv4]


def default_adapter() -> str:
    if sys.platform == "linux":
        with suppress(OSError):
            for route in Path("/proc/net/route").read_text().splitlines()[1:]:
                name, destination, *_ = route.split()
                if destination == "00000000":
                    return name
    return ""


def _url(host: str, port: int) -> str:
    return "http://" + (f"[{host}]" if ":" in host else host) + ("" if port == 80 else f":{port}")
