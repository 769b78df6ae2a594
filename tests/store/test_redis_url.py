"""What `--redis` takes, TLS included, and what it says of the rest."""

import pytest

from race24_server.store.contract import StoreError
from race24_server.store.redis.store import RedisStore
from race24_server.store.redis.url import read_url
from tests.store.cluster import running_cluster
from tests.store.following import Pair, reads_writes_and_subscribes
from tests.store.nodes import Certificate
from tests.store.sentinel import NAME, SentinelServer
from tests.support.processes import free_port


@pytest.mark.parametrize(
    ("url", "shown", "options"),
    [
        ("redis://", "localhost:6379", {}),
        ("REDIS://one/2", "one:6379", {"db": 2}),
        ("redis://me:p%40ss,w@[::1]:7", "::1:7", {"username": "me", "password": "p@ss,w"}),
        ("redis://one:7?password=a@b&protocol=3", "one:7", {"password": "a@b"}),
        ("rediss://one,two:7?ssl_ca_path=/ca", "one:6379,two:7", {"ssl_ca_path": "/ca"}),
        ("rediss+sentinel://one/my%20games", "one:26379/my games", {}),
    ],
)
def test_urls_that_are_read(url, shown, options):
    address = read_url(url)
    assert (address.shown, address.options) == (shown, options)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("redis://:hunter2@one?ssl=true", "ssl. For TLS, begin it with rediss://"),
        ("redis://:hunter2@one?ssl_ca_certs=ca", "ssl_ca_certs. For TLS, begin it with rediss://"),
        ("rediss://:hunter2@one?ssl_cert_reqs=maybe", "wrong value for it: ssl_cert_reqs"),
        ("redis://:hunter2@one?colour=red", "not known, or a wrong value for it: colour"),
        ("redis://:hunter2@one?sentinel_password=hunter2", "sentinel_password"),
        ("redis://:12?hunter2=x@one", "percent-encoded"),
        ("redis://:12/hunter2@one", "percent-encoded"),
        ("redis://:hunter2@one,two:port", "must look like"),
        ("redis+sentinel://:hunter2@one", "26379/name"),
        ("unix://", "must look like"),
        ("http://:hunter2@one", "must look like"),
    ],
)
def test_a_wrong_url_is_named_before_anything_is_dialled(url, cause):
    with pytest.raises(StoreError, match=cause) as refusal:
        RedisStore(url)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.redis
async def test_several_hosts_must_be_a_cluster(opened, redis_server):
    with pytest.raises(StoreError, match="is no cluster"):
        await opened(RedisStore(f"{redis_server.url},127.0.0.1:{free_port()}"))


@pytest.mark.redis
async def test_a_unix_socket_works(opened, start_redis, tmp_path_factory):
    path = tmp_path_factory.mktemp("u") / "s"
    start_redis("--unixsocket", path)
    await Pair.begin(opened, f"unix://{path}?db=1")


@pytest.fixture
def certificate(tmp_path):
    return Certificate(tmp_path, "localhost")


async def check_tls(opened, url, certificate):
    """`url` names localhost, which is all that the certificate is for."""
    trusting = f"{url}?ssl_ca_certs={certificate.path}"
    await Pair.begin(opened, trusting)
    for wrong in (url, trusting.replace("//localhost", "//127.0.0.1")):
        with pytest.raises(StoreError, match="certificate verify failed"):
            await opened(RedisStore(wrong))


@pytest.mark.redis
async def test_tls_works_and_checks_the_certificate(opened, start_redis, certificate):
    start_redis(*certificate.options(port := free_port()))
    await check_tls(opened, f"rediss://localhost:{port}", certificate)


@pytest.mark.redis
async def test_tls_to_a_cluster_that_announces_addresses(opened, tmp_path, certificate):
    with running_cluster(tmp_path, certificate=certificate) as cluster:
        url = f"rediss://localhost:{cluster.nodes[0].tls_port}"
        await check_tls(opened, url, certificate)
        store = await opened(RedisStore(f"{url}?ssl_ca_certs={certificate.path}"))
        assert await store.codes()  # from every node


@pytest.mark.redis
@pytest.mark.parametrize("host", ["localhost", "elsewhere.invalid"])
async def test_a_primary_that_sentinel_gives_by_address_must_have_the_urls_name(
    opened, start_redis, tmp_path, certificate, host
):
    (tmp_path / "p").mkdir()
    theirs = Certificate(tmp_path / "p", host)
    both = tmp_path / "both.pem"
    both.write_text(theirs.path.read_text() + certificate.path.read_text())
    start_redis(*theirs.options(primary_port := free_port()))
    options = [*certificate.options(port := free_port()), "--tls-ca-cert-file", both]
    with SentinelServer(tmp_path / "s", primary_port, 1, *options, "--tls-replication", "yes"):
        store = RedisStore(f"rediss+sentinel://localhost:{port}/{NAME}?ssl_ca_certs={both}")
        if host == "localhost":
            assert await reads_writes_and_subscribes(await opened(store))
        else:
            with pytest.raises(StoreError, match="Hostname mismatch"):
                await opened(store)
