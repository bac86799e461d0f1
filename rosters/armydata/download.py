"""Fetching a known game's archive from GitHub."""

import ssl
import time
from http.client import HTTPException, IncompleteRead
from typing import IO, Any
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from django.conf import settings

from hivewar_site.writes import Refused
from rosters.armydata.games import Game
from rosters.files.army_data import Progress
from rosters.files.limits import MEGABYTE
from rosters.files.unpack import ZIP_MARKS

MAX_BYTES = 100 * MEGABYTE
STALL_SECONDS = 30.0
MOST_SECONDS = 600.0
_CUT_OFF = "The download was cut off before its end. Try again."


class _Redirects(HTTPRedirectHandler):
    max_redirections = 5

    def redirect_request(
        self, req: Request, fp: IO[bytes], code: int, msg: str, headers: Any, newurl: str
    ) -> Request | None:
        fp.close()  # Or its body would be read, whatever its size.
        if urlsplit(newurl).scheme not in ("https", req.type):
            raise Refused("The download was redirected to an address that is not secure.")
        return super().redirect_request(req, fp, code, msg, headers, newurl)


def download(game: Game, file: IO[bytes], progress: Progress) -> None:
    """Writes the zip of the repository's default branch to `file`. Raises `Refused`."""
    address = settings.ARMY_DATA_ARCHIVE.format(repository=game.repository)
    request = Request(address, headers={"User-Agent": "hivewar"})
    progress(0, "Connecting to GitHub")
    try:
        with build_opener(_Redirects).open(request, timeout=STALL_SECONDS) as response:
            _copy(response, file, progress)
    except HTTPError as error:
        error.close()
        raise Refused(_explain_status(error.code, game)) from error
    except (OSError, HTTPException, ValueError) as error:
        raise Refused(_explain(error.reason if isinstance(error, URLError) else error)) from error


def _copy(response: Any, file: IO[bytes], progress: Progress) -> None:
    # GitHub states no length for an archive that it is still packing.
    stated, size, start = response.length or 0, 0, b""
    deadline = time.monotonic() + MOST_SECONDS
    while max(stated, size) <= MAX_BYTES and (chunk := response.read1(MEGABYTE // 4)):
        file.write(chunk)
        size, start = size + len(chunk), (start + chunk[:4])[:4]
        progress(100 * size // stated if stated else 0, f"Downloading: {size / MEGABYTE:.1f} MB")
        if time.monotonic() > deadline:
            raise Refused(f"The download took over {MOST_SECONDS / 60:g} minutes. Try again later.")
    if max(stated, size) > MAX_BYTES:
        raise Refused(f"The download is larger than the limit of {MAX_BYTES // MEGABYTE} MB.")
    if size < stated:
        raise Refused(_CUT_OFF)
    if not start.startswith(ZIP_MARKS):
        raise Refused(
            "What came back is not a zip. The network may want you to sign in to it first."
        )


def _explain_status(status: int, game: Game) -> str:
    if status == 404:
        return f"GitHub has no {game.repository} (error 404). It may have moved."
    if status < 400:
        return "The download was redirected, and never reached the data. Try again later."
    return f"GitHub answered with error {status}. Try again later."


def _explain(cause: object) -> str:
    if isinstance(cause, TimeoutError):
        return f"The download stalled: nothing came for {STALL_SECONDS:g} seconds. Try again."
    if isinstance(cause, IncompleteRead | ConnectionResetError | ssl.SSLEOFError):
        return _CUT_OFF
    if isinstance(cause, ssl.SSLCertVerificationError):
        return "GitHub's certificate could not be checked. Check this computer's clock and network."
    reason = getattr(cause, "strerror", None) or "no proper answer"
    return f"The download failed ({reason}). Check that this computer is online, and try again."
