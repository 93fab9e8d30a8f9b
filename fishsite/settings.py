"""Every setting, fed by the environment. docs/settings.md lists the variables."""

import os
from contextlib import suppress
from email.utils import formataddr
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from fishsite.mail_settings import email_settings, site_url
from fishsite.ops.secret_key import stored_secret_key

env = environ.Env()

# The site

SITE_NAME = " ".join(env.str("FISH_SITE_NAME", "").split()) or "Fish"
CONTACT_EMAIL = env.str("FISH_CONTACT_EMAIL", "")
RUN_BY = env.str("FISH_RUN_BY", "")
SIGNUP = env.str("FISH_SIGNUP", "") or "open"
if SIGNUP not in ("open", "invitation", "closed"):
    raise ImproperlyConfigured("FISH_SIGNUP must be open, invitation or closed.")
# Or whoever could not sign up would walk in as a guest.
GUESTS = env.bool("FISH_GUESTS") if env.str("FISH_GUESTS", "") else SIGNUP == "open"

# Places. A checkout keeps its templates and data beside the code; a wheel carries its templates.

PACKAGE_DIR = Path(__file__).resolve().parent
INSTALLED = (PACKAGE_DIR / "templates").is_dir()
BASE_DIR = PACKAGE_DIR if INSTALLED else PACKAGE_DIR.parent
DEFAULT_DATA_DIR = "~/.local/share/fishsite" if INSTALLED else BASE_DIR / "data"
DATA_DIR = Path(env.str("FISH_DATA_DIR", "") or DEFAULT_DATA_DIR).expanduser().resolve()
with suppress(OSError):  # `replay` and `arena` need no folder, and `serve` explains.
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

# The application

DEBUG = env.bool("DEBUG", False)
ROOT_URLCONF = "fishsite.urls"
ASGI_APPLICATION = "fishsite.asgi.application"
LANGUAGE_CODE = "en-gb"
# Each by its own name for itself.
LANGUAGES = [(LANGUAGE_CODE, "English"), ("es", "Español"), ("fr", "Français")]
LOCALE_PATHS = [PACKAGE_DIR.parent / "games" / "locale"]
TIME_ZONE = "UTC"

INSTALLED_APPS = [
    "fishsite.ops",
    "accounts",
    "games",
    "allauth",
    "allauth.account",
    "post_office",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "games.sharing.middleware.without_cookies",
    "accounts.devices.name_browser",
    "accounts.session_store.SessionMiddleware",
    "games.languages.middleware.LanguageMiddleware",
    "accounts.sessions.end_old_session",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "games.languages.middleware.AccountLanguageMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.time_zones.TimeZoneMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "fishsite.ops.errors.explain_wrong_methods",
    "accounts.resending.middleware.ResendingMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.navigation.context",
                "accounts.preferences.context",
            ],
        },
    },
]

# Static files. `serve` collects them under hashed names; anything else reads them at their source.

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
COLLECT_STATIC = env.bool("FISH_COLLECT_STATIC", False) and not DEBUG
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = not COLLECT_STATIC
WHITENOISE_MAX_AGE = 0  # For names without a hash; the others are cached for ever.
if COLLECT_STATIC:
    STORAGES = {
        # We store no uploads, but the mail queue's models ask for this as they load.
        "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
        "staticfiles": {"BACKEND": "fishsite.ops.static.HashedStorage"},
    }

# The database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
database: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "fish.sqlite3",
}
if env.str("DATABASE_URL", ""):
    database = env.db_url("DATABASE_URL")
if database["ENGINE"].endswith("sqlite3"):
    database["CONN_MAX_AGE"] = None  # A new connection reads the whole schema again.
    database["OPTIONS"] = {
        # A deferred transaction that turns into a write fails at once instead of waiting.
        "transaction_mode": "IMMEDIATE",
        "timeout": 10,
        # FULL: a move that was acknowledged survives a power cut. On macOS, only with fullfsync.
        # Without secure_delete, what is deleted stays in free pages, which backups copy.
        "init_command": (
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
            " PRAGMA secure_delete=ON"
        ),
    }
else:
    database["CONN_HEALTH_CHECKS"] = True
    database.setdefault("OPTIONS", {})["pool"] = {
        "min_size": 2,
        "max_size": 16,
        "timeout": 5,
        "reconnect_timeout": 3,  # Else the pool backs off for minutes during an outage.
    }
    # A process that freezes, or whose machine vanishes, must not keep its locks for ever.
    database["OPTIONS"].setdefault("options", "-c idle_in_transaction_session_timeout=60s")
    database["OPTIONS"].setdefault("tcp_user_timeout", 15_000)
DATABASES = {"default": database}

# What processes share

# `serve` makes this folder for its two processes' sockets, metrics and rate limits.
RUN_DIR: Any = Path(os.environ["FISH_RUN_DIR"]) if "FISH_RUN_DIR" in os.environ else None
REDIS_URL = env.str("REDIS_URL", "")
CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},  # Evicting a counter would reset its rate limit.
    },
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "fragments",
    },
    # What the live process leaves for its own pages process, with or without Redis.
    "this_server": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": "own"},
}
if RUN_DIR:
    CACHES["default"] |= {"BACKEND": "fishsite.ops.cache.SharedCache", "LOCATION": str(RUN_DIR)}
    CACHES["this_server"] = {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": RUN_DIR / "this-server",
    }
if REDIS_URL:
    from redis.connection import parse_url

    redis_database = parse_url(REDIS_URL).get("db", 0)  # type: ignore[no-untyped-call]
    CACHES["default"] |= {"BACKEND": "fishsite.ops.cache.SharedCache", "LOCATION": REDIS_URL}
    CHANNEL_LAYERS: dict[str, Any] = {
        "default": {
            # With RedisChannelLayer, idle sockets time out and a process shares one capacity.
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            # Pub/sub ignores the database number, which is all that tells two sites apart.
            "CONFIG": {"hosts": [REDIS_URL], "prefix": f"fish{redis_database}."},
        }
    }
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}

# Security

# Not through `env`, which takes a value that begins with $ for the name of another variable.
SECRET_KEY = os.environ.get("SECRET_KEY", "")
SECRET_KEY_FILE = DATA_DIR / "secret_key"
with suppress(OSError):  # Django refuses to sign anything with an empty key.
    SECRET_KEY = SECRET_KEY or stored_secret_key(SECRET_KEY_FILE)
ALLOWED_HOSTS = [host.strip() for host in env.list("ALLOWED_HOSTS", default=[])]
if not ALLOWED_HOSTS:
    ALLOWED_HOSTS = ["*"]
    MIDDLEWARE.insert(0, "fishsite.ops.network.nearby_hosts_only")
CSRF_TRUSTED_ORIGINS = env.list("CSRF_TRUSTED_ORIGINS", default=[])
CSRF_FAILURE_VIEW = "accounts.resending.middleware.csrf_failure"

HTTPS = env.bool("FISH_HTTPS", False)
# How many proxies stand in front, and so how much of X-Forwarded-For can be believed.
PROXY_COUNT = env.int("FISH_PROXY_COUNT", 1 if HTTPS else 0)
if PROXY_COUNT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
# Never by default: it binds the host's other sites too, and takes months to undo.
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = env.bool("FISH_HSTS_PRELOAD", False)
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
if not HTTPS:
    # Over plain HTTP, browsers ignore this header and log an error about it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
DAPHNE_WEBSOCKET_MAX_FRAME_SIZE = 16 * 1024
# This one limits what the server sends as well, and a view carries a whole game's log.
DAPHNE_WEBSOCKET_MAX_MESSAGE_SIZE = 1024 * 1024

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

# E-mail

EMAIL_URL = env.str("EMAIL_URL", "")
globals().update(email_settings(EMAIL_URL or "consolemail://"))
SITE_URL = site_url(env.str("FISH_SITE_URL", ""))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", "") or formataddr((SITE_NAME, "fish@localhost"))

# For the host

METRICS_TOKEN = os.environ.get("FISH_METRICS_TOKEN", "")
DAILY_BACKUPS = int(env.str("FISH_DAILY_BACKUPS", "") or 7)
BACKUP_TO = env.str("FISH_BACKUP_TO", "")
SAFETY_COPY_DAYS = 30  # For the copies taken before a migration or a restore.
SILENCED_SYSTEM_CHECKS = [
    *(f"security.W{number:03}" for number in (4, 8, 10, 16)),  # `fish.https` stands for these.
    *("security.W005", "security.W021"),  # They would urge FISH_HSTS_PRELOAD on every host.
    *(name.strip() for name in env.list("FISH_SILENCED_CHECKS", default=[])),
]

# Logs

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "fishsite.ops.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "INFO" if DEBUG else "ERROR"},
        # Finding no handler, it would set logging up afresh, with one that blanks nothing.
        "post_office": {"handlers": ["console"], "propagate": False},
    },
}

# Accounts and the API

PASSWORD_HASHERS = ["accounts.hashing.Argon2PasswordHasher"]
AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
# A guest has nothing but the session to get back to their games, so each day's use renews it.
SESSION_ENGINE = "accounts.session_store"
SESSION_COOKIE_AGE = 180 * 24 * 60 * 60

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_USERNAME_VALIDATORS = "accounts.names.username_validators"
ACCOUNT_UNIQUE_EMAIL = False  # A family's accounts can share a parent's address.
ACCOUNT_EMAIL_VERIFICATION = "none"  # Only notifications need it: see accounts/confirming.py.
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "accounts.reset_links.KeyGenerator"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ALLAUTH_TRUSTED_PROXY_COUNT = PROXY_COUNT
# These leave room for a club behind one router. The adapter limits the guesses at each name,
# and requests for a reset link keep allauth's own limits.
ACCOUNT_RATE_LIMITS = {"signup": "120/m/ip", "login": "120/m/ip", "login_failed": "60/m/ip"}

REST_FRAMEWORK = {
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "games.api.errors.error_response",
}
SPECTACULAR_SETTINGS = {
    "TITLE": SITE_NAME,
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SORT_OPERATIONS": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": [],  # Choices stay beside their fields, with no names to invent.
}
