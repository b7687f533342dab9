"""The host's settings for reaching players. With none of them, the server calls nobody."""

import os
from email.utils import parseaddr
from typing import NamedTuple, Self
from urllib.parse import SplitResult, urlsplit

from .errors import Malformed, Refusal
from .hosts import is_loopback
from .text.words import listed, quoted

URL, SMTP, MAIL_FROM = "WIF_KAMIKAZE_URL", "WIF_KAMIKAZE_SMTP", "WIF_KAMIKAZE_MAIL_FROM"
WEBHOOK_HOSTS = "WIF_KAMIKAZE_WEBHOOK_HOSTS"


def _address(name: str, example: str, *schemes: str) -> SplitResult | None:
    if not (text := os.environ.get(name, "").strip()):
        return None
    try:
        parts = urlsplit(text)
        bare = not (parts.path.strip("/") or parts.query or parts.fragment)
        if parts.scheme in schemes and parts.hostname and parts.port != 0 and bare:
            return parts
    except ValueError:
        pass
    # The value may hold a password, so it is not repeated.
    raise Refusal(f"{name} must look like {example}.")


class Settings(NamedTuple):
    # The public address, with no slash at its end.
    url: str = ""
    smtp: SplitResult | None = None
    sender: str = ""
    webhook_hosts: frozenset[str] = frozenset()

    @classmethod
    def from_environment(cls) -> Self:
        url = _address(URL, "https://wif.example.org, with no path", "http", "https")
        example = "smtp://user:password@host:587, with signs such as / and # percent-encoded"
        sender = os.environ.get(MAIL_FROM, "").strip()
        if sender and "@" not in parseaddr(sender)[1].strip("@"):
            raise Refusal(f"{MAIL_FROM} must look like wif@example.org.")
        hosts = os.environ.get(WEBHOOK_HOSTS, "").lower().replace(",", " ").split()
        return cls(
            url.geturl().rstrip("/") if url else "",
            _address(SMTP, example, "smtp", "smtps"),
            sender,
            frozenset(hosts),
        )

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def mail_lacks(self) -> list[str]:
        given = {SMTP: self.smtp, MAIL_FROM: self.sender, URL: self.url}
        return [name for name, value in given.items() if not value]

    def check_mail(self) -> None:
        if lacking := self.mail_lacks:
            detail = f"This server sends no mail, since its host has not set {listed(lacking)}."
            raise Malformed(detail, pointer="/email", kind="not-set-up")

    def check_webhook(self, scheme: str, host: str, port: int | None) -> None:
        name = f"[{host}]" if ":" in host else host
        port = port or (443 if scheme == "https" else 80)
        if self.webhook_hosts.isdisjoint((name, f"{name}:{port}")):
            detail = f"This server calls only hosts in {WEBHOOK_HOSTS}, and not {quoted(name)}."
            raise Malformed(detail, pointer="/webhook", kind="not-set-up")
        if scheme != "https" and not (scheme == "http" and is_loopback(host)):
            raise Malformed("A webhook's address starts with https://.", pointer="/webhook")
