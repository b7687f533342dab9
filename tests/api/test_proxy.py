"""Behind a real nginx, set up as docs/running.md says."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import time

import httpx
import pytest

from tests.servers import ROOT, Server, free_port
from tests.web.browsing import PHONE, browser, look, press  # noqa: F401 - a fixture

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
KEY = "k" * 40
CERTIFY = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=wif -addext subjectAltName=IP:127.0.0.1 -keyout wif.key -out wif.pem"


def configuration(folder, port, server):
    (site,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/running.md").read_text(), re.S)
    for documented, here in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/wif": str(folder),
        "http://127.0.0.1:8000": server.url,
    }.items():
        assert documented in site
        site = site.replace(documented, here)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    # As in Docker, the proxy's calls do not come from 127.0.0.1.
    http = f"access_log off; {scratch} proxy_bind 127.0.0.2; {site}"
    return f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {http} }}"


@pytest.fixture
def proxy(tmp_path, request):
    if NGINX is None:
        assert not os.environ.get("CI"), "CI must install nginx"
        pytest.skip("there is no nginx on the PATH")
    subprocess.run(CERTIFY.split(), cwd=tmp_path, check=True, capture_output=True)
    port, trust = free_port(), ssl.create_default_context(cafile=tmp_path / "wif.pem")
    env = {"WIF_KAMIKAZE_API_KEY": KEY} | getattr(request, "param", {})
    with Server(tmp_path / "wif.db", env) as server:
        (tmp_path / "nginx.conf").write_text(configuration(tmp_path, port, server))
        nginx = subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])
        try:
            for _ in range(600):
                with socket.socket() as probe:
                    if nginx.poll() is not None or not probe.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(0.05)
            url = f"https://127.0.0.1:{port}"
            with httpx.Client(
                base_url=url, headers={"Origin": url}, verify=trust, trust_env=False, timeout=60
            ) as client:
                yield client
        finally:
            nginx.terminate()
            nginx.wait(30)


def test_behind_a_tls_proxy_cookies_are_secure_and_links_say_https(proxy, browser):  # noqa: F811
    url = proxy.headers["Origin"]
    # Chromium does not know the certificate that was made for this test.
    host, guest = (browser.new_page(viewport=PHONE, ignore_https_errors=True) for _ in range(2))
    host.goto(url)
    look(host, "key")
    host.get_by_label("The server's key").fill(KEY)
    press(host, "Sign in")
    host.get_by_label("Name of the game").fill("Pacific")
    press(host, "Start the game")
    link = host.get_by_label("Mail this link").input_value()
    assert link.startswith(f"{url}/games/")
    guest.goto(link)
    press(guest, "Take my seat")
    guest.reload()
    assert guest.get_by_role("heading", level=1).inner_text() == "Pacific"
    cookies = host.context.cookies() + guest.context.cookies()
    assert [(each["secure"], each["httpOnly"]) for each in cookies] == [(True, True)] * 3


@pytest.mark.parametrize("proxy", [{"WIF_KAMIKAZE_URL": "https://wif.example.org"}], indirect=True)
def test_the_public_address_is_all_that_a_server_behind_it_needs(proxy):
    assert proxy.get("/healthz", headers={"Host": "wif.example.org"}).status_code == 200
    assert proxy.get("/healthz", headers={"Host": "other.example.org"}).status_code == 400
