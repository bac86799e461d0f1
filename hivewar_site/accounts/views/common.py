"""Steps that the account pages share."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from hivewar_site.accounts.models import User
from hivewar_site.writes import Refused, write_once

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def next_path(request: HttpRequest) -> str:
    """Where the visitor was going, if that is on this site."""
    path = request.POST.get("next") or request.GET.get("next") or ""
    is_ours = path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return path if is_ours and path.isprintable() and len(path) < 500 else ""


def posted(request: HttpRequest) -> Any:
    """The data that binds a form, or None on a first visit."""
    return request.POST if request.method == "POST" else None


def is_password(request: HttpRequest, user: User, password: str) -> bool:
    """Through the sign-in's own door, so that wrong guesses count towards its pause."""
    return auth.authenticate(request, username=user.username, password=password) is not None


def submit(request: HttpRequest, form: forms.Form, write: Callable[[], str]) -> HttpResponse | None:
    """The redirect after a write, or None when the form must be shown with its errors."""
    if not form.is_valid():
        return None
    try:
        return write_once(request, write)
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return None


def form_page(request: HttpRequest, page: str, form: forms.Form, **context: Any) -> HttpResponse:
    context |= {"form": form, "next": next_path(request)}
    return render(request, f"accounts/{page}.html", context, status=422 if form.errors else 200)
