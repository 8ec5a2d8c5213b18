"""The guard's decisions, on made-up audit events: nothing here connects or looks up a name."""

import pytest

from tests.support.loopback import RECORD, outside_host, refuse_outside


@pytest.mark.parametrize(
    "host", ["127.0.0.1", "127.8.0.1", "::1", "::ffff:127.0.0.1", "localhost", b"localhost"]
)
def test_this_machine_is_allowed(host):
    assert outside_host("socket.connect", (None, (host, 80))) is None
    assert outside_host("socket.getaddrinfo", (host, 80, 0, 0, 0)) is None


@pytest.mark.parametrize("host", ["192.0.2.1", "2001:db8::1", "example.invalid", "localhost.example.invalid"])
def test_anywhere_else_is_not(host):
    assert outside_host("socket.connect", (None, (host, 80))) == host
    assert outside_host("socket.sendto", (None, (host, 53))) == host
    assert outside_host("socket.getaddrinfo", (host, 80, 0, 0, 0)) == host


def test_unix_sockets_and_other_events_are_allowed():
    assert outside_host("socket.connect", (None, "redis.sock")) is None
    assert outside_host("open", ("example.invalid", "r", 0)) is None


def test_a_refusal_is_recorded(tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(RECORD, str(tmp_path / "record"))
        with pytest.raises(PermissionError):
            refuse_outside("socket.connect", (None, ("192.0.2.1", 80)))
    assert (tmp_path / "record").read_text() == "192.0.2.1\n"
