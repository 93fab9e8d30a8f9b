"""deploy/nginx.conf and deploy/fishsite.env as shipped, but for names, ports and paths."""

import ssl
import subprocess
from types import SimpleNamespace

import pytest

from tests.harness.clients import Http, Socket
from tests.harness.cluster import program
from tests.harness.server import ROOT
from tests.harness.visiting import (
    cookie_header,
    play_until_the_bot_moves,
    sign_up,
    start_against_a_bot,
)
from tests.harness.waiting import free_port, is_listening, wait_until

pytestmark = pytest.mark.cluster

SELF_SIGN = (
    "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    " -subj /CN=localhost -addext subjectAltName=DNS:localhost"
)


def shipped(name, replacements):
    text = (ROOT / "deploy" / name).read_text()
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


@pytest.fixture
def site(make_server, tmp_path):
    lines = shipped("fishsite.env", {"fish.example.org": "localhost"}).splitlines()
    env = dict(line.split("=") for line in lines if line and not line.startswith("#"))
    del env["FISH_DATA_DIR"]
    servers = [make_server(env), make_server(env)]
    for server in servers:
        server.launch()
    plain, secure = free_port(), free_port()
    subprocess.run(SELF_SIGN.split(), cwd=tmp_path, check=True, capture_output=True)
    replacements = {
        "/etc/letsencrypt/live/fish.example.org": tmp_path,
        "/var/log/nginx": tmp_path,
        "fish.example.org": "localhost",
        "listen 80;": f"listen 127.0.0.1:{plain};",
        "listen 443 ": f"listen 127.0.0.1:{secure} ",
        "127.0.0.1:8000;": f"127.0.0.1:{servers[0].port};",
        "# server 127.0.0.1:8001;": f"server 127.0.0.1:{servers[1].port};",
    }
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = " ".join(f"{kind}_temp_path {tmp_path};" for kind in kinds)
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}\n"
        f"http {{ access_log off; {temporary}\n{shipped('nginx.conf', replacements)} }}"
    )
    command = [program("nginx"), "-e", "stderr", "-c", tmp_path / "nginx.conf"]
    with subprocess.Popen(command) as nginx:
        try:
            for server in servers:
                server.start()
            wait_until(lambda: is_listening(secure))
            yield SimpleNamespace(
                url=f"https://localhost:{secure}",
                plain=SimpleNamespace(url=f"http://localhost:{plain}"),
                certificate=str(tmp_path / "fullchain.pem"),
                log=tmp_path / "fishsite.log",
                servers=servers,
            )
        finally:
            nginx.terminate()


def open_browser(site):
    browser = Http(site)
    browser.verify = site.certificate
    browser.headers["Origin"] = site.url
    return browser


def test_a_game_is_played_through_https_and_secure_sockets(site):
    moved = Http(site.plain).get("/faq/", allow_redirects=False)
    assert moved.headers["Location"] == "https://localhost/faq/"

    browser = sign_up(open_browser(site), "ann")
    assert all(cookie.secure for cookie in browser.cookies)
    assert "max-age" in browser.get("/").headers["Strict-Transport-Security"]
    table_id = start_against_a_bot(browser)["id"]
    trust = ssl.create_default_context(cafile=site.certificate)
    with Socket(site, table_id, headers=cookie_header(browser), ssl=trust) as socket:
        play_until_the_bot_moves(socket)

    assert browser.get("/healthz").status_code == 200
    oversized = browser.post("/api/v1/tables/", data="x" * 300_000)
    assert (oversized.status_code, oversized.json()["code"]) == (413, "too_large")
    assert " POST /api 201 " in site.log.read_text()
    assert table_id not in site.log.read_text()

    for server in site.servers:
        server.kill()
    call, page = browser.post("/api/v1/tables/", json={}), browser.get("/lobby/")
    assert call.json()["code"] == "unavailable"
    assert page.headers["Content-Type"] == "text/html"
    for reply in (call, page):
        assert (reply.status_code, reply.headers["Retry-After"]) == (503, "5")
    assert page.headers["Refresh"] == "5"
    assert "Refresh" not in browser.post("/play/").headers


@pytest.mark.server_settings(ACCOUNT_RATE_LIMITS={"login": "2/m/ip"})
def test_a_forwarded_address_from_the_client_is_not_believed(site):
    browser = open_browser(site)
    browser.get("/accounts/login/")
    form = {"login": "ann", "password": "?", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
    replies = [
        browser.post("/accounts/login/", form, headers={"X-Forwarded-For": f"192.0.2.{number}"})
        for number in range(3)
    ]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
