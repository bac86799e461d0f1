"""The admin takes a backup away, and whoever sets up a new site can bring one."""

import threading
from tempfile import TemporaryFile

from django.conf import settings
from django.contrib import messages
from django.contrib.messages.storage import default_storage as message_storage
from django.db import connection
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from hivewar_site.accounts import links
from hivewar_site.accounts.models import OneTimeLink, SiteConfig, User
from hivewar_site.accounts.views.admin import admin_required
from hivewar_site.accounts.views.common import get_or_post, is_password, posted
from hivewar_site.backups import keys, restoring, saving
from hivewar_site.backups.archive import Archive
from hivewar_site.backups.forms import DownloadForm, RestoreForm
from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited
from hivewar_site.middleware import own_size_limit
from hivewar_site.writes import Refused

# The server hangs up at 512 MB.
LARGEST_UPLOAD = 500 * 2**20

_making = threading.Lock()


@get_or_post
@admin_required
@limited(allowances.BACKUPS)
def download(request: HttpRequest, admin: User) -> HttpResponseBase:
    form = DownloadForm(posted(request))
    if form.is_valid():
        if is_password(request, admin, form.cleaned_data["password"]):
            try:
                return _new_backup(request)
            except Refused as refusal:
                form.add_error(None, str(refusal))
        else:
            form.add_error("password", "That is not your password.")
    context = {"backup_form": form, "key_is_given": keys.is_given()}
    return render(request, "backups/download.html", context, status=422 if form.errors else 200)


def _new_backup(request: HttpRequest) -> FileResponse:
    """Whole before its first byte is sent, so that a fault gives a page and not half a file."""
    if not _making.acquire(blocking=False):
        raise Refused("Another backup is being made. Try again in a minute.")
    try:
        # The system's own folder for such files may be held in memory.
        file = TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115 - the response closes it
        shortfall = saving.write(file).shortfall
        file.seek(0)
    except OSError as error:
        raise Refused(f"No backup could be made: {saving.cause_of(error)}.") from error
    finally:
        _making.release()
    name = f"hivewar-backup-{timezone.localtime():%Y-%m-%d-%H%M}"
    if shortfall:
        # A download leaves the page as it is, so the message waits for the next one.
        name += "-incomplete"
        messages.warning(
            request, f"{shortfall} Each is lost, or has a name that could not be restored."
        )
    return FileResponse(file, as_attachment=True, filename=f"{name}.zip")


def _link_works(token: str) -> bool:
    link = OneTimeLink.objects.filter(kind=OneTimeLink.Kind.ADMIN, token=token).first()
    return link is not None and links.works(link)


def _size_gate(request: HttpRequest, length: float, token: str) -> HttpResponse | None:
    if not _link_works(token):
        return render(request, "accounts/dead_link.html", status=410)
    if length > LARGEST_UPLOAD:
        context = {"megabytes": LARGEST_UPLOAD >> 20}
        return render(request, "backups/too_large.html", context, status=413)
    return None


@own_size_limit(_size_gate)
@get_or_post
@never_cache
@limited(allowances.BACKUPS)
def restore(request: HttpRequest, token: str) -> HttpResponse:
    link = get_object_or_404(OneTimeLink, kind=OneTimeLink.Kind.ADMIN, token=token)
    if not links.works(link):
        return render(request, "accounts/dead_link.html", status=410)
    form = RestoreForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            return _fill_site(request, token, Archive(form.cleaned_data["backup"].file))
        except Refused as refusal:
            form.add_error(None, f"{refusal} Nothing was changed.")
    is_empty = restoring.site_is_empty()
    context = {"form": form, "link": link, "is_empty": is_empty, "most": LARGEST_UPLOAD >> 20}
    return render(request, "backups/restore.html", context, status=422 if form.errors else 200)


def _fill_site(request: HttpRequest, token: str, archive: Archive) -> HttpResponse:
    def require() -> None:
        if not (_link_works(token) and restoring.site_is_empty()):
            raise Refused("This site is no longer empty.")

    served_address = SiteConfig.read().served_address
    # Other processes may share a PostgreSQL database, and would go on using the key they have.
    is_only_server = connection.vendor == "sqlite"
    notes = restoring.replace(archive, require=require, may_change_key=is_only_server)
    SiteConfig.write(served_address=served_address)
    # The messages of this request would be signed with the key that it began with.
    request._messages = message_storage(request)  # type: ignore[attr-defined]
    for note in notes:
        messages.warning(request, note)
    if link := links.first_admin_link():
        messages.success(request, "The backup is restored. It has no admin, so create one.")
        return redirect(link)
    messages.success(request, "The backup is restored. Sign in as you did before.")
    return redirect("accounts:sign-in")
