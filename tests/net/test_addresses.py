import pytest

from race24_server.config import Config
from race24_server.net import addresses

PROXIES = addresses.Proxies(Config(trusted_proxies="10.0.0.0/24"))


def test_the_address_that_phones_can_reach_comes_before_docker_and_vpn():
    found = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("Realtek PCIe GbE Family Controller", "169.254.3.4"),
        ("Cisco AnyConnect Secure Mobility Client", "10.8.0.2"),
        ("utun3", "100.64.1.2"),
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "172.20.4.17"),
    ]
    ranked = addresses.likeliest_first(found)
    assert (ranked[0], ranked[-1], len(ranked)) == ("172.20.4.17", "169.254.3.4", 6)


def test_a_server_on_one_address_offers_only_that():
    assert addresses.lan_urls("192.168.1.5", 80) == ["http://192.168.1.5/"]
    assert addresses.lan_urls("127.0.0.1", 2424) == []


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("10.0.0.2", "198.51.100.7", "198.51.100.7"),
        ("10.0.0.2", "192.0.2.1, 198.51.100.7, 10.0.0.3", "198.51.100.7"),
        ("::ffff:10.0.0.2", "198.51.100.7", "198.51.100.7"),
        ("10.0.0.2", "198.51.100.7:51234, 10.0.0.3:80", "198.51.100.7"),
        ("10.0.0.2", "[2001:db8::7]:51234", "2001:db8::7"),
        ("10.0.0.2", "[2001:db8::7]", "2001:db8::7"),
        ("10.0.0.2", "nonsense", "10.0.0.2"),
        ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
    ],
)
def test_a_forwarded_address_counts_only_from_a_named_proxy(peer, forwarded, client):
    assert PROXIES.client(peer, {"x-forwarded-for": forwarded}) == client


@pytest.mark.parametrize(
    ("peer", "headers", "is_from_lan"),
    [
        ("192.168.1.7", {}, False),
        ("10.0.0.2", {}, False),
        ("10.0.0.2", {"x-forwarded-for": "192.168.1.7:51234"}, True),
        ("10.0.0.2", {"x-forwarded-for": "10.0.0.9"}, False),  # as Docker hands over IPv6
        ("10.0.0.2", {"x-forwarded-for": "1.2.3.4:51234"}, False),
        ("10.0.0.2", {"x-forwarded-for": "192.168.1.7, [2a00::7]:51234"}, False),
        ("10.0.0.2", {"x-forwarded-for": "unknown"}, False),
        ("10.0.0.2", {"x-forwarded-for": "192.168.1.7, unknown, 10.0.0.3"}, False),
        ("10.0.0.2", {"x-forwarded-for": ""}, False),
        ("10.0.0.2", {"forwarded": "for=1.2.3.4"}, False),
        ("10.0.0.2", {"x-real-ip": "1.2.3.4"}, False),
        ("127.0.0.1", {"cf-connecting-ip": "1.2.3.4"}, False),
        ("127.0.0.1", {"x-forwarded-for": "192.168.1.7"}, False),
    ],
)
def test_only_a_visitor_known_to_be_on_the_lan_counts_as_such(peer, headers, is_from_lan):
    assert PROXIES.is_from_lan(peer, headers) == is_from_lan


@pytest.mark.parametrize(
    ("peer", "headers", "options", "is_from_lan"),
    [
        ("192.168.1.7", {}, {}, True),
        ("fd00::7", {}, {}, True),
        ("2001:0:4136:e378::7", {}, {}, False),  # Teredo
        ("172.16.0.2", {"fly-client-ip": "1.2.3.4"}, {}, False),
        ("127.0.0.1", {}, {"public_url": "https://race.example.org/"}, False),
        ("172.17.0.1", {}, {"public_url": "https://race.example.org/"}, False),
    ],
)
def test_with_no_proxy_named_the_peer_is_the_visitor_unless_there_is_a_sign_of_one(
    peer, headers, options, is_from_lan
):
    assert addresses.Proxies(Config(**options)).is_from_lan(peer, headers) == is_from_lan


def test_the_proxies_may_name_the_visitor_in_another_header():
    proxies = addresses.Proxies(Config(trusted_proxies="10.0.0.2", visitor_header="Fly-Client-IP"))
    headers = {"fly-client-ip": "198.51.100.7", "x-forwarded-for": "192.168.1.7, 203.0.113.1"}
    assert proxies.client("10.0.0.2", headers) == "198.51.100.7"
    assert proxies.client("10.0.0.3", headers) == "10.0.0.3"


def test_a_tunnel_may_add_the_visitors_port():
    assert addresses.behind_a_tunnel({"x-forwarded-for": "10.0.0.9, 1.2.3.4:51234"}) == "1.2.3.4"


def test_one_ipv6_network_is_one_address():
    assert addresses.rate_limit_key("2001:db8::1") == addresses.rate_limit_key("2001:db8::ffff:2")
    assert addresses.rate_limit_key("2001:db8::1") != addresses.rate_limit_key("2001:db8:0:1::1")
