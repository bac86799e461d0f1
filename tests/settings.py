"""The real settings, in a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["HIVEWAR_DATA_DIR"] = tempfile.mkdtemp(prefix="hivewar-test-")
atexit.register(shutil.rmtree, os.environ["HIVEWAR_DATA_DIR"], ignore_errors=True)
# Never the developer's own site.
os.environ.pop("HIVEWAR_FILES_DIR", None)
POSTGRES = os.environ["DATABASE_URL"] = os.environ.get("HIVEWAR_TEST_POSTGRES", "")

from hivewar_site.settings import *  # noqa: F403
from hivewar_site.settings import DATA_DIR, DATABASES

# A `hivewar` process that a test starts gets a database of its own.
del os.environ["DATABASE_URL"]
if not POSTGRES:
    # A file, not memory: threads and the PDF worker must see the same database.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    # Nothing here has to outlive a power cut.
    DATABASES["default"]["OPTIONS"]["init_command"] += "PRAGMA synchronous=OFF;"
# Or each test client would first list every static file, as the tests of `hivewar serve` do.
WHITENOISE_AUTOREFRESH = True
# Whatever the developer's own environment says. A test sets `settings.SITE_ADDRESS` to change it.
SITE_ADDRESS = "http://127.0.0.1:8000"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
