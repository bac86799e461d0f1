"""The one settings file. Sites differ by environment values, never by extra code."""

from datetime import timedelta
from pathlib import Path

from hivewar_site import environment

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout keeps them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = environment.data_dir()

SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = environment.flag("HIVEWAR_DEBUG")
SITE_ADDRESS = environment.address()
# The admin can change the address while the site runs, so `known_hosts_only` does this check.
ALLOWED_HOSTS = ["*"]
# An https address means that a proxy stands in front. Otherwise nothing may need HTTPS.
IS_HOSTED = SITE_ADDRESS.startswith("https:")
PROXY = environment.proxy(default="127.0.0.1" if IS_HOSTED else "")
ACCESS_LOG = environment.flag("HIVEWAR_ACCESS_LOG", default=IS_HOSTED)
RATE_LIMITS = environment.flag("HIVEWAR_RATE_LIMITS", default=True)

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.humanize",
    "hivewar_site",  # before staticfiles, whose runserver it extends
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "template_partials",
    "axes",
    "hivewar_site.accounts",
    "hivewar_site.backups",
    "hivewar_site.jobs",
    "hivewar_site.limits",
    "rulesdata",
    "rosters",
    "rosters.armydata",
    "rosters.loadouts",
    "battles",
    "battles.campaigns",
    "battles.reports",
    "battles.terrain",
    "battles.theatres.hive_war",
    "battles.theatres.zone_mortalis",
    "battles.theatres.hostile_battlefields",
    "battles.theatres.fortifications",
    "battles.theatres.terrain_40k",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "hivewar_site.logs.log_requests",
    "csp.middleware.CSPMiddleware",
    "hivewar_site.outages.ExplainOutages",
    "hivewar_site.middleware.known_hosts_only",
    "battles.polls.answer_idle_polls",
    "hivewar_site.middleware.private_pages",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "hivewar_site.middleware.limit_size",
    "axes.middleware.AxesMiddleware",
    "hivewar_site.limits.middleware.RefusePastLimits",
]

# Taps go first, since someone is waiting for each. Then come polls, and sheets last.
REQUEST_ORDER = {
    "first": r"/play/tap/",
    "second": r"[?&]seen=",
    "last": r"\.pdf\b|/(sheet|poster|book|dispatch|briefings)/",
}

ROOT_URLCONF = "hivewar_site.urls"
FORM_RENDERER = "hivewar_site.web.FormRenderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.static",
                "django.contrib.humanize.templatetags.humanize",
                "template_partials.templatetags.partials",
                "hivewar_site.templatetags.site",
            ],
        },
    }
]

DATABASE_FILE = DATA_DIR / "hivewar.sqlite3"
DATABASES = {"default": environment.database(DATABASE_FILE)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "accounts:sign-in"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "hivewar_site.accounts.sessions.AccountBackend",
]
# A whole club shares one address, so failures count against the name and the address together.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "hivewar_site.accounts.services.throttled_name"
AXES_LOCKOUT_CALLABLE = "hivewar_site.accounts.views.entry.locked_out"
AXES_FAILURE_LIMIT = 6
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False
AXES_SENSITIVE_PARAMETERS = ["username", "current", "next"]

# A guest has only this cookie and their link, and a campaign runs for months.
SESSION_ENGINE = "hivewar_site.accounts.sessions"
SESSION_COOKIE_AGE = 180 * 24 * 60 * 60
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = IS_HOSTED
SECURE_SSL_HOST = SITE_ADDRESS.removeprefix("https://") if IS_HOSTED else None
# Browsers' preload list takes only a year or more, and only when the site's owner applies.
_hsts_days = environment.number("HIVEWAR_HSTS_DAYS", default=30, least=0, most=730)
SECURE_HSTS_SECONDS = _hsts_days * 24 * 60 * 60 if IS_HOSTED else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = IS_HOSTED
CSRF_TRUSTED_ORIGINS = [SITE_ADDRESS] if SITE_ADDRESS else []
# Links are secrets. The stricter "no-referrer" would blank the Origin that the CSRF check reads.
SECURE_REFERRER_POLICY = "same-origin"

# Above the limit for a roster file, so that a near miss gets the importer's own message.
LARGEST_REQUEST = 64 * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = 5 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
FILE_UPLOAD_PERMISSIONS = 0o600
FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o700

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STATIC_ROOT = DATA_DIR / "static"
WHITENOISE_USE_FINDERS = True
MEDIA_ROOT = environment.files_dir(DATA_DIR)
STORAGES = {
    "default": environment.storage(default="hivewar_site.storage.WholeFileStorage"),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
PDF_CACHE_BYTES = 2**20 * environment.number(
    "HIVEWAR_PDF_CACHE_MB", default=200, least=20, most=100_000
)

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

LANGUAGE_CODE = "en-gb"
# There is one language, and looking it up for every number slows each page.
USE_I18N = False
USE_TZ = True
TIME_ZONE = environment.time_zone()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "()": "hivewar_site.logs.WithoutSecrets",
            "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s",
            "datefmt": "%Y-%m-%d %H:%M:%S",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "hivewar_site": {"level": "INFO"},
        "django": {"level": "INFO"},
        "django.server": {"handlers": ["console"], "level": "INFO", "propagate": False},
        # A refused tap, a missing page and a short queue are everyday events.
        "django.request": {"level": "WARNING" if DEBUG else "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}

_mail = environment.mail_server()
EMAIL_HOST, EMAIL_PORT = _mail.host, _mail.port
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail.user, _mail.password
EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.security == "starttls", _mail.security == "tls"
DEFAULT_FROM_EMAIL = _mail.sender
EMAIL_TIMEOUT = 20

JOB_KINDS = {
    "pdf": "hivewar_site.pdf.job.PDF",
    "binder": "hivewar_site.pdf.binder.BIND",
    "army-data": "rosters.armydata.job.INSTALL",
    "mail": "hivewar_site.mail.SEND",
}
# HEAD is the default branch, whatever its name.
ARMY_DATA_ARCHIVE = "https://github.com/{repository}/archive/HEAD.zip"
THEATRES = {
    "hive-war": "battles.theatres.hive_war.theatre.HIVE_WAR",
    "zone-mortalis": "battles.theatres.zone_mortalis.theatre.ZONE_MORTALIS",
    "hostile-battlefields": "battles.theatres.hostile_battlefields.theatre.HOSTILE_BATTLEFIELDS",
    "fortifications": "battles.theatres.fortifications.theatre.FORTIFICATIONS",
    "terrain-40k": "battles.theatres.terrain_40k.theatre.TERRAIN_40K",
}
