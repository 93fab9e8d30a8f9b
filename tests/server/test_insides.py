"""Each test changes a library as a new release of it might."""

from functools import partial

import pytest
from daphne import http_protocol, server, ws_protocol
from django.core.exceptions import ImproperlyConfigured
from twisted.internet.abstract import FileDescriptor
from twisted.web import http

from fishsite.server import insides, protocols
from tests.harness.server import serve_after


@pytest.fixture(autouse=True)
def installed():
    protocols.install()
    insides.check()


@pytest.mark.parametrize(
    ("owner", "name"),
    [
        (http.Request, "handleContentChunk"),
        (ws_protocol.WebSocketProtocol, "check_timeouts"),
        (server.Server, "create_application"),
    ],
)
def test_a_method_that_has_gone_is_noticed(monkeypatch, owner, name):
    monkeypatch.delattr(owner, name)
    with pytest.raises(ImproperlyConfigured):
        insides.check()


@pytest.mark.parametrize(
    ("owner", "name", "changed", "complaint"),
    [
        (FileDescriptor, "write", lambda self, data: None, "unsent bytes can be counted"),
        (server, "partial", lambda *args: lambda m: partial(*args)(m), "leads to its connection"),
        (http_protocol, "WebRequest", http.Request, "builds our request"),
        (http_protocol.WebRequest, "__init__", http.Request.__init__, "its answer has begun"),
    ],
)
def test_so_is_one_that_works_in_another_way(monkeypatch, owner, name, changed, complaint):
    monkeypatch.setattr(owner, name, changed)
    with pytest.raises(ImproperlyConfigured, match=complaint):
        insides.check()


def test_the_site_then_does_not_start_and_says_why(make_server):
    change = "from twisted.web import http; del http.Request.handleContentChunk"
    refused = make_server(command=serve_after(change)).manage("serve")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "Fish cannot run on daphne 4." in refused.stderr
    assert "requirements.txt" in refused.stderr
