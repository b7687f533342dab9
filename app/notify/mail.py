"""Mail, through the host's own SMTP server."""

import ssl
from email.message import EmailMessage
from email.utils import formatdate
from functools import cache
from pathlib import Path
from urllib.parse import unquote

import aiosmtplib
from jinja2 import Environment, Template

from ..hosts import is_loopback
from ..settings import MAIL_FROM, SMTP, Settings
from ..store.notices import Letter
from ..text.prose import one_line, rendered
from .failure import Undelivered

SECONDS = 30
CAUSES: dict[type[Exception], str] = {
    aiosmtplib.SMTPAuthenticationError: f"It refuses the user name or password in {SMTP}.",
    aiosmtplib.SMTPSenderRefused: f"It refuses the sender in {MAIL_FROM}, or wants a password.",
    aiosmtplib.SMTPRecipientsRefused: "It refuses the address.",
    ssl.SSLCertVerificationError: "Its certificate is not trusted, or is for another name.",
    ssl.SSLError: "TLS failed. Port 465 usually takes smtps://, and port 587 smtp://.",
    TimeoutError: f"It did not answer in time. Check the host and port in {SMTP}.",
    ConnectionError: f"It cannot be reached. Check the host and port in {SMTP}.",
}


@cache
def _html() -> Template:
    text = Path(__file__).with_name("letter.html").read_text()
    return Environment(autoescape=True, trim_blocks=True).from_string(text)


def compose(settings: Settings, id: str, letter: Letter, stop: str = "") -> EmailMessage:
    """`stop` is the address that unsubscribes."""
    message, domain = EmailMessage(), settings.host.replace(":", "-")
    message["From"], message["To"], message["Subject"] = settings.sender, letter.to, letter.subject
    message["Date"], message["Message-ID"] = formatdate(), f"<{id}@{domain}>"
    message["Auto-Submitted"] = "auto-generated"
    if letter.thread:
        message["References"] = message["In-Reply-To"] = f"<{letter.thread}@{domain}>"
    if stop:
        # RFC 8058. A folded address would not work, so it is set unparsed.
        message.set_raw("List-Unsubscribe", f"<{stop}>")
        message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    link = (settings.url + letter.link[0], letter.link[1]) if letter.link else None
    parts = [f"{one_line(line)}\n" for line in letter.lead]
    parts += [f"{link[1]}: {link[0]}\n"] if link else []
    parts += map(rendered, letter.sections)
    parts += [f"To stop these mails: {stop}\n"] if stop else []
    message.set_content("\n".join(parts), cte="quoted-printable")
    html = _html().render(letter=letter, link=link, stop=stop)
    message.add_alternative(html, subtype="html", cte="quoted-printable")
    return message


async def send(settings: Settings, message: EmailMessage) -> None:
    if settings.smtp is None or settings.mail_lacks:
        raise Undelivered("This server no longer sends mail.")
    smtp, implicit_tls = settings.smtp, settings.smtp.scheme == "smtps"
    # None uses STARTTLS if it is offered, which is enough only on this machine.
    start_tls = False if implicit_tls else None if is_loopback(smtp.hostname or "") else True
    # RFC 5322 allows this line length, and the policy's own would fold List-Unsubscribe.
    policy = message.policy.clone(max_line_length=998, linesep="\r\n")
    try:
        await aiosmtplib.send(
            message.as_bytes(policy=policy),
            sender=message["From"].addresses[0].addr_spec,
            recipients=[message["To"]],
            hostname=smtp.hostname,
            port=smtp.port or (465 if implicit_tls else 587),
            username=unquote(smtp.username or "") or None,
            password=unquote(smtp.password or "") or None,
            local_hostname=settings.host,
            use_tls=implicit_tls,
            start_tls=start_tls,
            timeout=SECONDS,
        )
    except (aiosmtplib.SMTPException, OSError) as error:
        raise Undelivered(f"The mail server failed. {_cause(error)}") from error


def _cause(error: Exception) -> str:
    for kind, words in CAUSES.items():
        if isinstance(error, kind) or isinstance(error.__cause__, kind):
            return words
    return one_line(str(error))[:200]
