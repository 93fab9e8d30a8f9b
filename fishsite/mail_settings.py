"""Reads EMAIL_URL and FISH_SITE_URL."""

from typing import Any
from urllib.parse import quote, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured


def email_settings(url: str) -> dict[str, Any]:
    """Django's `EMAIL_*` settings. A password may be pasted in as it is, `/` and `#` included."""
    scheme, _, rest = url.partition("://")
    if not scheme.startswith("smtp"):
        return dict(environ.Env.email_url_config(url))
    login, at, server = rest.rpartition("@")
    try:
        config = environ.Env.email_url_config(f"{scheme}://{quote(login, safe=':%')}{at}{server}")
    except ValueError:  # Its message may quote the password.
        raise ImproperlyConfigured(
            "EMAIL_URL should look like smtp+tls://name:password@mail.example.org:587"
        ) from None
    return {**config, "EMAIL_BACKEND": "accounts.mail.SmtpBackend"}


def site_url(url: str) -> str:
    origin = url.rstrip("/")
    if origin and origin not in (f"{s}://{urlsplit(origin).netloc}" for s in ("http", "https")):
        raise ImproperlyConfigured("FISH_SITE_URL should look like https://fish.example.org")
    return origin
