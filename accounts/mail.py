"""Where links in mail point, and how mail leaves."""

import base64
import logging
import smtplib

from django.conf import settings
from django.core.mail.backends import smtp
from django.http import HttpRequest

logger = logging.getLogger(__name__)

_THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")
_AUTH_CONTINUE, _AUTH_ACCEPTED = 334, 235


def site_origin(request: HttpRequest) -> str:
    """The site's address, for a link that someone other than the sender of `request` will open.

    It comes from the settings, and failing those from the socket that the server listens on.
    Never from a header: whoever chose the host of a reset link would be sent its key.
    """
    if settings.SITE_URL:
        return str(settings.SITE_URL)
    origins: list[str] = [origin for origin in settings.CSRF_TRUSTED_ORIGINS if "*" not in origin]
    if origins:
        return min(origins, key=lambda origin: is_this_machine(origin.partition("://")[2]))
    address, port = request.META["SERVER_NAME"], request.META["SERVER_PORT"]
    hosts = [host.removeprefix(".") for host in settings.ALLOWED_HOSTS if host != "*"]
    if hosts:
        host = min(hosts, key=is_this_machine)
    else:
        host = f"[{address}]" if ":" in address else address
        if settings.PROXY_COUNT:
            logger.warning("Links in mail point behind the proxy. Set FISH_SITE_URL.")
    if settings.HTTPS:
        return f"https://{host}"
    return f"http://{host}" if settings.PROXY_COUNT or port == "80" else f"http://{host}:{port}"


def is_this_machine(host: str) -> bool:
    return host in _THIS_MACHINE or host.rpartition(":")[0] in _THIS_MACHINE


class _Connection(smtplib.SMTP):
    def login(
        self, user: str, password: str, *, initial_response_ok: bool = True
    ) -> tuple[int, bytes]:
        """smtplib sends only ASCII, where RFC 4616 allows any UTF-8."""
        if user.isascii() and password.isascii():
            return super().login(user, password, initial_response_ok=initial_response_ok)
        self.ehlo_or_helo_if_needed()
        offered = self.esmtp_features.get("auth", "").upper().split()
        if "PLAIN" in offered:
            mechanism, answers = "PLAIN", [f"\0{user}\0{password}"]
        elif "LOGIN" in offered:
            mechanism, answers = "LOGIN", [user, password]
        else:
            raise smtplib.SMTPNotSupportedError("The server offers neither PLAIN nor LOGIN.")
        code, reply = self.docmd("AUTH", mechanism)
        for answer in answers:
            if code == _AUTH_CONTINUE:
                code, reply = self.docmd(base64.b64encode(answer.encode()).decode())
        if code != _AUTH_ACCEPTED:
            raise smtplib.SMTPAuthenticationError(code, reply)
        return code, reply


class _SslConnection(_Connection, smtplib.SMTP_SSL):
    pass


class SmtpBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _SslConnection if self.use_ssl else _Connection
