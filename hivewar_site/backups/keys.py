"""Carrying the secret key over, since it signs the sessions that guests are known by."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.core import signing
from django.utils.crypto import salted_hmac

from hivewar_site.accounts.models import User
from hivewar_site.accounts.sessions import SessionStore


def is_given() -> bool:
    """A key from the environment is its owner's to keep: no backup holds or replaces it."""
    return bool(os.environ.get("HIVEWAR_SECRET_KEY"))


def digest() -> str:
    return salted_hmac("hivewar.backup", "key", algorithm="sha256").hexdigest()


@contextmanager
def adopting(key: str) -> Iterator[None]:
    """Make this the site's key if the block succeeds. It is on the disk before the block runs."""
    handle, name = tempfile.mkstemp(dir=settings.DATA_DIR, prefix=".secret_key-")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(key.encode())
            file.flush()
            os.fsync(handle)
        yield
        Path(name).replace(settings.DATA_DIR / "secret_key")
        settings.SECRET_KEY = key
    finally:
        Path(name).unlink(missing_ok=True)


def sign_sessions_afresh(old_key: str) -> None:
    """Keep everyone signed in on a site that must keep its own key."""
    store = SessionStore()
    for key in list(Session.objects.values_list("pk", flat=True)):
        session = Session.objects.get(pk=key)
        try:
            data = signing.loads(session.session_data, key=old_key, salt=store.key_salt)
        except signing.BadSignature:
            continue
        user = User.objects.filter(pk=data.get(SESSION_KEY)).first()
        # A session that a change of password had ended stays ended.
        old_hash = user and user._get_session_auth_hash(old_key)  # type: ignore[attr-defined]
        if user and data.get(HASH_SESSION_KEY) == old_hash:
            data[HASH_SESSION_KEY] = user.get_session_auth_hash()
        session.session_data = store.encode(data)
        session.save()
