"""Checks that every request passes, and headers that every page gets."""

import ipaddress
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.urls import Resolver404, resolve

from hivewar_site import errors
from hivewar_site.address import site_address

Handler = Callable[[HttpRequest], HttpResponse]
SizeGate = Callable[..., HttpResponse | None]
View = TypeVar("View", bound=Callable[..., HttpResponse])

# Nobody can register a name under these, so no outside page can borrow one to reach the site.
LOCAL_SUFFIXES = (".localhost", ".local", ".lan", ".internal", ".home.arpa")


def known_hosts_only(get_response: Handler) -> Handler:
    """ALLOWED_HOSTS for a laptop, whose address changes with the network and the admin's choice."""

    def middleware(request: HttpRequest) -> HttpResponse:
        host, _port = split_domain_port(request.get_host())
        if not _is_local(host) and host != urlsplit(site_address()).hostname:
            raise DisallowedHost(f"{host} is not this site's address.")
        return get_response(request)

    return middleware


def _is_local(host: str) -> bool:
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return "." not in host or host.endswith(LOCAL_SUFFIXES)
    return True


def limit_size(get_response: Handler) -> Handler:
    """Turn an oversized upload away by its stated length, before any of it is parsed."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and float(length) > settings.LARGEST_REQUEST:
            return _oversized(request, float(length)) or get_response(request)
        return get_response(request)

    return middleware


def _oversized(request: HttpRequest, length: float) -> HttpResponse | None:
    try:
        route = resolve(request.path_info)
    except Resolver404:
        return errors.too_large(request)
    gate: SizeGate | None = getattr(route.func, "size_gate", None)
    return gate(request, length, **route.kwargs) if gate else errors.too_large(request)


def own_size_limit(gate: SizeGate) -> Callable[[View], View]:
    """Let `gate(request, length, **route)` answer for a view's oversized uploads, or admit them."""

    def mark(view: View) -> View:
        view.size_gate = gate  # type: ignore[attr-defined]
        return view

    return mark


def private_pages(get_response: Handler) -> Handler:
    """Nothing that a player saw can be brought back with Back after they sign out."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        cookie = settings.SESSION_COOKIE_NAME
        is_known = cookie in request.COOKIES or cookie in response.cookies
        response.setdefault("Cache-Control", "no-store" if is_known else "private, no-cache")
        return response

    return middleware
