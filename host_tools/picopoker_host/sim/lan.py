"""This computer's address on the home network, at which a real phone can reach the simulator."""

import socket
from ipaddress import IPv4Address, IPv4Network

import psutil
import segno

from picopoker.errors import InputError

# Likeliest first: VPNs and containers mostly take the other two.
_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_QR_MARGIN = 2


def _at_home(addresses: list[IPv4Address]) -> list[str]:
    return [str(address) for network in _HOME_NETWORKS for address in addresses if address in network]


def own_addresses() -> list[str]:
    """Likeliest first."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    entries = [entry for name, entries in psutil.net_if_addrs().items() if name in up for entry in entries]
    return _at_home([IPv4Address(entry.address) for entry in entries if entry.family == socket.AF_INET])


def choose(wanted: str) -> str:
    """The likeliest address if none is wanted. It is never one that the internet could reach."""
    if not wanted:
        if not (found := own_addresses()):
            raise InputError("--lan found no home network: connect this computer to the phone's Wi-Fi")
        return found[0]
    try:
        address = IPv4Address(wanted.strip())
    except ValueError:
        raise InputError(f"--lan takes an address such as 192.168.1.20, not {wanted}") from None
    if not (address.is_loopback or _at_home([address])):
        raise InputError(f"--lan serves only a home network, and {address} is not on one")
    return str(address)


def invite(host: str, port: int) -> None:
    url = f"http://{host}:{port}/"
    segno.make_qr(url).terminal(border=_QR_MARGIN)
    print(f"On a phone that is on this computer's network, scan this or open {url}")
    print("Anyone on that network can now play, teach cards and press the buttons: there is no password.")
    print("If the phone gets no answer, let Python through this computer's firewall.")
    if others := [address for address in own_addresses() if address != host]:
        print(f"For another of this computer's networks, use --lan {' or --lan '.join(others)}")
