"""This machine's names and addresses, and which of them a site answers to by default."""

import ipaddress
import socket
from collections.abc import Callable
from functools import cache

import ifaddr
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase
from django.http.request import split_domain_port


@cache
def own_addresses() -> list[str]:
    """The IPv4 addresses at which other devices may find this machine, the likeliest first."""
    addresses = {
        ipaddress.IPv4Address(address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    }
    usable = [a for a in addresses if not a.is_loopback and not a.is_link_local]
    # Home routers hand out 192.168.x.x, which sorts above containers' and VPNs' ranges.
    return [str(a) for a in sorted(usable, key=lambda a: (a.is_private, a), reverse=True)]


def is_nearby(host: str) -> bool:
    """Whether `host` can only mean a machine on this network, or means this very one."""
    try:
        return not ipaddress.ip_address(host.strip("[]")).is_global or host in own_addresses()
    except ValueError:
        is_local = "." not in host or host.endswith((".local", ".localhost"))
        return is_local or host == socket.gethostname().lower()


def nearby_hosts_only(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """Middleware that stands in for ALLOWED_HOSTS until that is set.

    A phone on the same Wi-Fi gets in whatever address the router gave this machine today, and
    nobody can have a password reset link point to a public host of their own.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        host, _port = split_domain_port(request.get_host())
        if not is_nearby(host):
            raise DisallowedHost(f"To answer as {host!r}, add it to ALLOWED_HOSTS.")
        return get_response(request)

    return middleware
