"""This computer's address on its own network, read from its interfaces. Nothing is sent."""

import re
from ipaddress import IPv4Address

import ifaddr

# Containers, virtual machines and tunnels have addresses that a phone on the Wi-Fi cannot reach.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|lxc|lxd|podman|tap|tun|utun|veth|virbr|vmnet|wg|zt)"
    r"|hyper-v|tailscale|vbox|virtual|vmware|vpn|wireguard",
    re.IGNORECASE,
)


def lan_addresses() -> list[str]:
    """IPv4 addresses, with the one that phones are likeliest to reach first."""
    found = []
    for adapter in ifaddr.get_adapters():
        is_virtual = bool(_VIRTUAL.search(adapter.nice_name))
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                is_home_router = address.packed.startswith(bytes([192, 168]))
                found.append((is_virtual, not address.is_private, not is_home_router, address))
    return list(dict.fromkeys(str(address) for *_rank, address in sorted(found)))
