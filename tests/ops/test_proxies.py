"""The proxies' files and the settings in deploy/, as shipped but for names, ports and paths."""

import ssl
import subprocess
from contextlib import suppress
from types import SimpleNamespace

import pytest

from tests.harness.clients import Http, Socket
from tests.harness.cluster import program
from tests.harness.server import ROOT
from tests.harness.visiting import (
    cookie_header,
    log_in,
    play_until_the_bot_moves,
    sign_up,
    start_against_a_bot,
)
from tests.harness.waiting import free_port, wait_until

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


def nginx(folder, plain, secure, ports):
    """Returns its command, and the certificate to trust."""
    subprocess.run(SELF_SIGN.split(), cwd=folder, check=True, capture_output=True)
    replacements = {
        "/etc/letsencrypt/live/fish.example.org": folder,
        "/var/log/nginx/fishsite.log": folder / "proxy.log",
        "/var/log/nginx/fishsite-error.log": folder / "proxy.log",
        "fish.example.org": "localhost",
        "listen 80;": f"listen 127.0.0.1:{plain};",
        "listen 443 ": f"listen 127.0.0.1:{secure} ",
        "127.0.0.1:8000;": f"127.0.0.1:{ports[0]};",
        "# server 127.0.0.1:8001;": f"server 127.0.0.1:{ports[1]};",
    }
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = " ".join(f"{kind}_temp_path {folder};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log off; {temporary}\n{shipped('nginx.conf', replacements)} }}"
    )
    return [program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"], folder / "fullchain.pem"


def caddy(folder, plain, secure, ports):
    """Its own authority signs the certificate, and only the test trusts that."""
    options = ["admin off", "skip_install_trust", "default_bind 127.0.0.1"]
    replacements = {
        "admin off": "\n".join([*options, f"http_port {plain}", f"https_port {secure}"]),
        "fish.example.org {": "localhost {\ntls internal",
        "127.0.0.1:8000": f"127.0.0.1:{ports[0]}",
        "#to 127.0.0.1:8001": f"to 127.0.0.1:{ports[1]}",
        "#lb_try": "lb_try",
        "#fail_duration": "fail_duration",
    }
    (folder / "Caddyfile").write_text(shipped("Caddyfile", replacements))
    root = folder / ".local/share/caddy/pki/authorities/local/root.crt"
    return [program("caddy"), "run", "--config", folder / "Caddyfile"], root


@pytest.fixture(params=[caddy, nginx])
def site(request, make_server, tmp_path):
    lines = shipped("fishsite.env", {"fish.example.org": "localhost"}).splitlines()
    env = dict(line.split("=") for line in lines if line and not line.startswith("#"))
    del env["FISH_DATA_DIR"]
    servers = [make_server(env), make_server(env)]
    for server in servers:
        server.launch()
    plain, secure, log = free_port(), free_port(), tmp_path / "proxy.log"
    command, certificate = request.param(tmp_path, plain, secure, [each.port for each in servers])
    site = SimpleNamespace(
        url=f"https://localhost:{secure}",
        plain=SimpleNamespace(url=f"http://localhost:{plain}"),
        certificate=str(certificate),
        log=log,
        proxy=request.param,
        servers=servers,
    )
    with (
        log.open("a") as errors,
        subprocess.Popen(command, stderr=errors, env={"HOME": str(tmp_path)}) as proxy,
    ):
        try:
            for server in servers:
                server.start()
            wait_until(lambda: answers(site))
            yield site
        finally:
            proxy.terminate()


def answers(site):
    with suppress(OSError), open_browser(site) as browser:  # Until it has its certificate.
        return browser.get("/healthz").ok


def open_browser(site):
    browser = Http(site)
    browser.verify = site.certificate
    browser.headers["Origin"] = site.url
    return browser


def test_a_game_is_played_through_https_and_secure_sockets(site):
    moved = Http(site.plain).get("/faq/", allow_redirects=False)
    assert moved.headers["Location"] == "https://localhost/faq/"

    sign_up(open_browser(site), "ann")
    browser = log_in(open_browser(site), "ann")
    assert all(cookie.secure for cookie in browser.cookies)
    assert browser.get("/").headers["Strict-Transport-Security"] == "max-age=31536000"
    table_id = start_against_a_bot(browser)["id"]
    trust = ssl.create_default_context(cafile=site.certificate)
    with Socket(site, table_id, headers=cookie_header(browser), ssl=trust) as socket:
        play_until_the_bot_moves(socket)

    oversized = browser.post("/api/v1/tables/", json={"variant": "x" * 300_000})
    assert (oversized.status_code, oversized.json()["code"]) == (413, "too_large")

    site.servers[0].kill()
    assert all(browser.get("/lobby/").ok for _ in range(8))
    site.servers[1].kill()
    call, page = browser.post("/api/v1/tables/", json={}), browser.get(f"/tables/{table_id}/")
    assert call.json()["code"] == "unavailable"
    assert page.headers["Content-Type"] == "text/html"
    for reply in (call, page):
        assert (reply.status_code, reply.headers["Retry-After"]) == (503, "5")
    assert page.headers["Refresh"] == "5"
    assert "back soon" in page.text
    assert "Refresh" not in browser.post("/play/").headers
    assert site.proxy is caddy or " POST /api 201 " in site.log.read_text()  # Caddy logs none.
    assert table_id not in site.log.read_text()


@pytest.mark.server_settings(ACCOUNT_RATE_LIMITS={"login": "2/m/ip"})
def test_limits_go_by_the_client_s_true_address(site):
    browser = open_browser(site)
    browser.get("/accounts/login/")
    form = {"login": "ann", "password": "?", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
    replies = [
        browser.post("/accounts/login/", form, headers={"X-Forwarded-For": f"192.0.2.{number}"})
        for number in range(3)
    ]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    browser.get_adapter(site.url).init_poolmanager(1, 1, source_address=("127.0.0.2", 0))
    assert browser.post("/accounts/login/", form).status_code == 200
