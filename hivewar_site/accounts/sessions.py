"""Django's sessions and accounts, with the two reads that every request makes prepared.

Stored sessions depend on both classes' names, so to rename one, or move the backend, signs
everyone out.
"""

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from hivewar_site.accounts.models import User
from hivewar_site.prepared import Prepared

_session = Prepared(lambda key: Session.objects.filter(session_key=key))
_user = Prepared(lambda pk: User.objects.filter(pk=pk))


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        session = _session.first(self.session_key or "")
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None


class AccountBackend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        user = _user.first(user_id)
        return user if user and self.user_can_authenticate(user) else None
