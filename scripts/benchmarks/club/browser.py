"""As little of a browser as the night needs, since it shares the cores with the servers."""

import html
import itertools
import re
import selectors
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException, HTTPMessage
from urllib.parse import urlencode

PATIENCE_SECONDS = 60
# The server hangs up on a connection after 30 idle seconds.
IDLE_SECONDS = 20
ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')
REASON = re.compile(r'(?:data-refusal="|class="notice (?:warning|error)">)([^"<]+)')


class Unexpected(Exception):
    """An answer that a working site would not give."""


class Abandoned(Exception):
    """The page gave the request up, and closed its connection."""


@dataclass(frozen=True)
class Reply:
    status: int
    headers: HTTPMessage
    body: bytes

    @property
    def text(self) -> str:
        return self.body.decode()


class Browser:
    """Keeps a connection open to each server, and asks them in turn."""

    def __init__(self, ports: Sequence[int], session: str) -> None:
        self.cookies = {"sessionid": session}
        self._used = {HTTPConnection("127.0.0.1", port, PATIENCE_SECONDS): 0.0 for port in ports}
        self._next = itertools.cycle(list(self._used)).__next__

    def ask(
        self,
        url: str,
        fields: Mapping[str, str] | None = None,
        *,
        htmx: bool = True,
        expect: Sequence[int] = (200,),
        within: float = PATIENCE_SECONDS,
    ) -> Reply:
        """A POST if there are `fields`. Raises `Abandoned` if no answer begins `within` seconds."""
        method, body = "GET", None
        headers = {"Cookie": "; ".join(map("=".join, self.cookies.items()))}
        if htmx:
            headers["HX-Request"] = "true"
        if fields is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            token = {"csrfmiddlewaretoken": self.cookies["csrftoken"]}
            method, body = "POST", urlencode({**fields, **token}).encode()
        connection = self._next()
        if time.monotonic() - self._used[connection] > IDLE_SECONDS:
            connection.close()
        try:
            connection.request(method, url.partition("#")[0], body, headers)
            if within < PATIENCE_SECONDS and not _is_answered(connection, within):
                connection.close()
                raise Abandoned
            response = connection.getresponse()
            reply = Reply(response.status, response.headers, response.read())
        except (OSError, HTTPException) as error:
            connection.close()
            raise Unexpected(f"{method} {url}: {error!r}") from error
        self._used[connection] = time.monotonic()
        for cookie in reply.headers.get_all("Set-Cookie", ()):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        if reply.status not in expect:
            reason = REASON.search(reply.body.decode(errors="replace"))
            said = html.unescape(reason[1]) if reason else ""
            raise Unexpected(f"{method} {url} {fields or ''}: {reply.status} {said}")
        return reply

    def close(self) -> None:
        for connection in self._used:
            connection.close()


def _is_answered(connection: HTTPConnection, seconds: float) -> bool:
    with selectors.DefaultSelector() as watch:
        watch.register(connection.sock, selectors.EVENT_READ)
        return bool(watch.select(seconds))


def tags(name: str, markup: str) -> list[dict[str, str]]:
    """The attributes of each such tag. The site's templates always use double quotes."""
    return [
        {key: html.unescape(value) for key, value in ATTRIBUTE.findall(attributes)}
        for attributes in re.findall(rf"<{name}\s([^>]*)>", markup)
    ]
