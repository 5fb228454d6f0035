"""Every setting, read from the environment. docs/deploy.md describes the variables."""

import os
import sys
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF
from django.http.request import split_domain_port
from django.utils.translation import gettext_lazy as _

from config import data_dir
from config import environment as env
from config.environment import setting
from tournaments.rules import timetable

DAY = 24 * 60 * 60

# Folders

BASE_DIR = data_dir.BASE_DIR
DATA_DIR = setting("KLETKA_DATA_DIR", data_dir.prepare, data_dir.DEFAULT)
if data_dir.INSTALLED:
    # A service may be allowed to write nowhere else.
    os.environ.setdefault("NUMBA_CACHE_DIR", str(DATA_DIR / "engine"))

# The site

DEBUG = setting("KLETKA_DEBUG", env.switch, "off")
SECRET_KEY = setting("KLETKA_SECRET_KEY", env.secret) or data_dir.stored_secret_key(DATA_DIR)
RATE_LIMITS = setting("KLETKA_RATE_LIMITS", env.switch, "on")
ENGINE_WORKERS = setting("KLETKA_ENGINE_WORKERS", env.whole_number(1, 64), "1")
COMPILE_AHEAD = setting("KLETKA_COMPILE_AHEAD", env.switch, "on")
IDLE_REVIEWS = setting("KLETKA_IDLE_REVIEWS", env.switch, "on")
DAILY_ARENAS = setting("KLETKA_ARENAS", timetable.parse, "18:00")
STATUS_TOKEN = setting("KLETKA_STATUS_TOKEN", env.token)

PUBLIC_URL = setting("KLETKA_URL", env.site_url)
# For links made outside a request, as in a reminder.
SITE_URL = PUBLIC_URL or "http://127.0.0.1:8000"
SITE_HOST = split_domain_port(urlsplit(SITE_URL).netloc)[0]
# No list can say "any name or address on a home network", so asgi_middleware.hosts narrows the "*".
ALLOWED_HOSTS = [SITE_HOST, "localhost", "127.0.0.1", "[::1]"] if PUBLIC_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

BEHIND_TLS = PUBLIC_URL.startswith("https:")
TRUSTED_PROXIES = setting("KLETKA_PROXIES", env.networks, "127.0.0.1,::1" if PUBLIC_URL else "")
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = BEHIND_TLS
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
SECURE_HSTS_SECONDS = 180 * DAY if BEHIND_TLS else 0
# These two ask for HSTS on subdomains, where a school may have other sites that lack TLS.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "object-src": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
# config.server.bodies refuses a large body sooner, by its path.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024

# Django

INSTALLED_APPS = [
    "config",
    "core",
    "accounts",
    "games",
    "puzzles",
    "tournaments",
    "config.admin_site.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "django_htmx",
    "ninja",
    "template_partials.apps.SimpleAppConfig",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "config.middleware.CompressTextMiddleware",
    "csp.middleware.CSPMiddleware",
    "accounts.auth.sessions.SessionMiddleware",
    "config.locale_middleware.LocaleMiddleware",
    "config.middleware.InputLengthMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.VisitorMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
_loaders: list[Any] = [
    f"django.template.loaders.{kind}.Loader" for kind in ("filesystem", "app_directories")
]
if not DEBUG:
    # Django's default caches templates in debug mode too, and only runserver reloads them.
    _loaders = [("django.template.loaders.cached.Loader", _loaders)]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {
            "loaders": [("template_partials.loader.Loader", _loaders)],
            "builtins": ["template_partials.templatetags.partials"],
            "context_processors": [
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "core.site_settings.context_processor",
                "accounts.context_processors.visitor",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "config.static_files.VersionedStorage"}}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", _("English")), ("ru", _("Russian"))]
LANGUAGE_COOKIE_AGE = 365 * DAY
# The last two hold our own wording for allauth's pages and mail, and the API schema's texts.
LOCALE_PATHS = [BASE_DIR / "locale", BASE_DIR / "locale/allauth", BASE_DIR / "locale/api"]
TIME_ZONE = "UTC"

# The database

SQLITE_FILE = DATA_DIR / "kletka.sqlite3"
_database: dict[str, Any] = setting("DATABASE_URL", env.database) or {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": str(SQLITE_FILE),
}
_pool_size = setting("KLETKA_DATABASE_POOL", env.whole_number(2, 1000), "20")
_prepares = setting("KLETKA_DATABASE_PREPARE", env.switch, "on")
if "sqlite" in _database["ENGINE"]:
    _database["ENGINE"] = "config.sqlite"
    _database["CONN_MAX_AGE"] = None
    _database["OPTIONS"] = {
        # A commit must survive a power cut. On macOS only fullfsync reaches the disk.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        # A transaction that began by reading could not wait for the write lock, only fail.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
else:
    _database["ENGINE"] = "config.postgresql"
    _database["CONN_MAX_AGE"] = 0  # The pool keeps the connections, whatever the URL asks for.
    _database["OPTIONS"] = {
        "connect_timeout": 3,
        "tcp_user_timeout": 5000,
        # Without prepared statements, a move takes a fifth more CPU, server and database together.
        "server_side_binding": True,
        "prepare_threshold": 2 if _prepares else None,
        **_database.get("OPTIONS", {}),
        # The pool's retries back off for as long as reconnect_timeout lets them.
        "pool": {"min_size": 2, "max_size": _pool_size, "timeout": 4, "reconnect_timeout": 1},
    }
DATABASES = {"default": _database}
AUTOMATIC_BACKUPS = setting("KLETKA_BACKUPS", env.switch, "on")
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# What processes share: pushes, and the counts behind rate limits

REDIS_URL = setting("REDIS_URL", env.redis_url)
REDIS_PREFIX = setting("KLETKA_REDIS_PREFIX", str, "kletka")
if REDIS_URL:
    _layer: dict[str, Any] = {
        "BACKEND": "core.sockets.redis_layer.RedisLayer",
        "CONFIG": {
            "hosts": [{"address": REDIS_URL, "socket_connect_timeout": 1, "socket_timeout": 2}],
            "prefix": REDIS_PREFIX,
        },
    }
    _cache: dict[str, Any] = {
        "BACKEND": "core.cache.FailOpenRedisCache",
        # Django would cut a plain string into several addresses at a , or ; in the password.
        "LOCATION": [REDIS_URL],
        "KEY_PREFIX": REDIS_PREFIX,
        "OPTIONS": {
            "pool_class": "core.cache.SharedPool",
            "socket_connect_timeout": 0.5,
            "socket_timeout": 0.5,
        },
    }
else:
    _layer = {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    _cache = {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
CHANNEL_LAYERS = {"default": _layer}
CACHES = {
    "default": _cache,
    # For {% cache %}. Its keys name all that a row shows, so each process can have its own.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends."
        + ("dummy.DummyCache" if DEBUG else "locmem.LocMemCache"),
        "LOCATION": "template_fragments",
        "OPTIONS": {"MAX_ENTRIES": 3000},
    },
}

# Mail

EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
if PUBLIC_URL or not os.isatty(1):
    # Standard output then ends in a log, which must hold no password-reset links.
    EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    EMAIL_FILE_PATH = DATA_DIR / "mail"
EMAIL_TIMEOUT = 10
_mail_server = setting("KLETKA_MAIL_URL", env.mail_server)
if _mail_server and not PUBLIC_URL:
    sys.exit("KLETKA_MAIL_URL needs KLETKA_URL, the address that links in mail point to.")
globals().update(_mail_server)
DEFAULT_FROM_EMAIL = setting("KLETKA_MAIL_FROM", env.sender, f"Kletka <kletka@{SITE_HOST}>")
ALERTS_TO = setting("KLETKA_ALERTS_TO", env.addresses)
if ALERTS_TO and not _mail_server:
    sys.exit("KLETKA_ALERTS_TO needs KLETKA_MAIL_URL, the server that sends the mail.")

# Accounts

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["accounts.backends.PlayerBackend"]
PASSWORD_HASHERS = ["accounts.auth.hashers.QueuedArgon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
# Since its last use. A guest is known only by their session.
SESSION_COOKIE_AGE = 365 * DAY

ACCOUNT_ADAPTER = "accounts.auth.adapter.AccountAdapter"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Kletka] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_FORMS = {
    "add_email": "accounts.forms.AddEmailForm",
    "login": "accounts.forms.LoginForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "signup": "accounts.forms.SignupForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# Lets two accounts claim one address. The adapter refuses one that is confirmed.
ACCOUNT_PREVENT_ENUMERATION = "strict"
# A classroom shares one address.
ACCOUNT_RATE_LIMITS = RATE_LIMITS and {
    "signup": "120/10m/ip",
    "login": "300/5m/ip",
    "login_failed": "120/5m/ip,10/5m/key",
    "reset_password": "60/10m/ip,3/10m/key",
    "reset_password_from_key": "60/m/ip",
    "confirm_email": None,
    "confirmation_mail": "3/10m/key",
}
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_TOTP_ISSUER = "Kletka"
MFA_TOTP_TOLERANCE = 1

# Logs

_log_level = setting("KLETKA_LOG_LEVEL", env.log_level, "info")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacting": {"()": "config.logs.RedactingFormatter"}},
    "filters": {"repeats": {"()": "config.logs.RepeatFilter"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "redacting"},
        "operator": {"class": "config.alerts.log_handler.AlertHandler", "level": "ERROR"},
    },
    "root": {"handlers": ["stderr", "operator"], "level": "WARNING"},
    "loggers": {
        **{
            app: {"level": _log_level}
            for app in ("accounts", "config", "core", "games", "puzzles", "tournaments")
        },
        "django": {"handlers": [], "level": "WARNING"},
        # In an outage these report every attempt.
        **{
            name: {"filters": ["repeats"]}
            for name in ("core.cache", "channels_redis.pubsub", "psycopg.pool")
        },
        # The access log already has every 4xx.
        "django.request": {"level": "ERROR"},
    },
}

# Lets annotations such as ModelAdmin[Game] stand at run time.
django_stubs_ext.monkeypatch()
