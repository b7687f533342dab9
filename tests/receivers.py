"""A real mail server and a real webhook receiver, on loopback."""

import asyncio
import email
import email.policy
import queue
import re
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.builders import ok
from tests.servers import free_port

PATIENCE = 30


class Inboxes(dict):
    def __getitem__(self, name):
        return self.setdefault(name, queue.Queue())

    def next(self, name):
        return self[name].get(timeout=PATIENCE)


class MailServer:
    """It takes mail only after STARTTLS and a password."""

    def __init__(self, folder):
        authority, self.tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert("127.0.0.1").configure_cert(self.tls)
        authority.cert_pem.write_to_path(folder / "ca.pem")
        self.port, self.inboxes, self.refusing, self.stalling = free_port(), Inboxes(), set(), set()
        # While this is set, it takes a mail and does not say so.
        self.silent = False
        self.env = {
            "WIF_KAMIKAZE_SMTP": f"smtp://host:pass%2Fword@127.0.0.1:{self.port}",
            "WIF_KAMIKAZE_MAIL_FROM": "The referee <wif@example.org>",
            "WIF_KAMIKAZE_URL": "http://wif.example.org",
            "SSL_CERT_FILE": str(folder / "ca.pem"),
        }

    async def handle_RCPT(self, server, session, envelope, address, options):
        while address in self.stalling:
            await asyncio.sleep(0.05)
        if address in self.refusing:
            return "450 Not now"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        silent = self.silent
        for address in envelope.rcpt_tos:
            self.inboxes[address].put(message)
        while silent and self.silent:
            await asyncio.sleep(0.05)
        return "250 OK"

    def __enter__(self):
        self.controller = Controller(
            self,
            hostname="127.0.0.1",
            port=self.port,
            server_hostname="mail",
            tls_context=self.tls,
            require_starttls=True,
            auth_required=True,
            authenticator=lambda *given: AuthResult(
                success=tuple(given[-1]) == (b"host", b"pass/word"), handled=False
            ),
        )
        self.controller.start()
        return self

    def __exit__(self, *_):
        self.controller.stop()

    def code_for(self, address):
        return re.search(r"\d{6}", self.inboxes.next(address)["Subject"])[0]

    def subscribe(self, game, seat, address):
        ok(seat.put(f"{game.path}/notices", json={"email": address}))
        code = {"code": self.code_for(address)}
        assert ok(seat.post(f"{game.path}/notices/confirmation", json=code))["confirmed"]


def text_of(message, kind="plain"):
    return message.get_body([kind]).get_content()


def link_in(message):
    return re.search(r"https?://\S+", text_of(message))[0]


class Receiver:
    """Keeps each call's headers and body by path, and answers with the statuses that are queued."""

    def __init__(self):
        self.calls, self.statuses = Inboxes(), {}
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                statuses = receiver.statuses.get(self.path)
                self.send_response(statuses.pop(0) if statuses else 204)
                self.send_header("Location", "/elsewhere")
                self.end_headers()
                receiver.calls[self.path].put((dict(self.headers), body))

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self.server.server_port}"
        self.url, self.env = f"http://{self.host}", {"WIF_KAMIKAZE_WEBHOOK_HOSTS": self.host}

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()
