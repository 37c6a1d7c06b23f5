"""Requests to a MediaWiki Action API, one at a time, waiting whenever it asks."""

import json
import logging
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import quote

import httpx

from gstl_cli import __version__
from gstl_cli.corpus import limits
from gstl_cli.runtime.errors import InputError

log = logging.getLogger(__name__)

ATTEMPTS = 6
LONGEST_WAIT = 600
_USUAL_WAIT = 5  # What the maxlag manual asks for.
_BUSY_STATUSES = (429, 502, 503, 504)
_BUSY_CODES = ("maxlag", "ratelimited")
_COMMON = {"action": "query", "format": "json", "formatversion": "2", "maxlag": "5"}


def wikipedia_url(lang: str) -> str:
    """The API of one language's Wikipedia."""
    if not re.fullmatch(r"[a-zA-Z]{2,12}(-[a-zA-Z]{1,12}){0,2}", lang):
        raise InputError(f"--lang {lang}: not a Wikipedia code. Use one such as en, de or simple.")
    return f"https://{lang.lower()}.wikipedia.org/w/api.php"


class _BusyError(Exception):
    def __init__(self, cause: str, retry_after: str = "") -> None:
        super().__init__(cause)
        self.seconds = _seconds(retry_after)


@dataclass(frozen=True)
class Api:
    """One wiki's `api.php`."""

    url: str
    client: httpx.Client

    def query(self, **parameters: str) -> Iterator[dict[str, Any]]:
        """The `query` part of each batch of the answer."""
        continuation: dict[str, str] = {}
        while True:
            reply = self._get(_COMMON | parameters | continuation)
            yield reply.get("query", {})
            if reply.get("continue", continuation) == continuation:
                return
            continuation = reply["continue"]

    def _get(self, parameters: dict[str, str]) -> dict[str, Any]:
        failures = 0
        while True:
            try:
                return self._get_once(parameters)
            except _BusyError as busy:
                failures += 1
                wait = _USUAL_WAIT * failures if busy.seconds is None else busy.seconds
                if failures == ATTEMPTS or wait > LONGEST_WAIT:
                    raise InputError(
                        f"{self.url}: is busy ({busy}). Run the command again in {wait:,.0f} s or "
                        "more; --contact raises the rate that Wikimedia allows."
                    ) from busy
                log.warning(f"The wiki is busy ({busy}). Waiting {wait:.0f} s.")
                time.sleep(wait)

    def _get_once(self, parameters: dict[str, str]) -> dict[str, Any]:
        try:
            with self.client.stream("GET", self.url, params=parameters) as response:
                body = b"".join(limits.gather(response.iter_bytes(), self.url))
        except (httpx.ReadError, httpx.ReadTimeout, httpx.RemoteProtocolError) as error:
            raise _BusyError("the reply was cut off") from error
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise InputError(
                f"{self.url}: cannot be reached ({error}). Check the network, --lang and --api-url."
            ) from error
        status, retry_after = response.status_code, response.headers.get("Retry-After", "")
        if status in _BUSY_STATUSES:
            raise _BusyError(f"HTTP {status}", retry_after)
        if status == 403:
            raise InputError(f"{self.url}: refused (HTTP 403). Say who you are with --contact.")
        reply = None
        with suppress(ValueError):
            reply = json.loads(body)
        if not isinstance(reply, dict) or not reply.keys() & {
            "query",
            "error",
            "batchcomplete",
            "continue",
        }:
            raise InputError(
                f"{self.url}: does not answer as a MediaWiki API (HTTP {status}). "
                "--api-url usually ends in /w/api.php."
            )
        # Errors, even that of being too busy, come with status 200.
        if problem := reply.get("error"):
            if isinstance(problem, dict) and problem.get("code") in _BUSY_CODES:
                raise _BusyError(problem["code"], retry_after)
            told = problem.get("info") if isinstance(problem, dict) else problem
            raise InputError(f"{self.url}: answered '{told}'. Check the names and --api-url.")
        return reply


@contextmanager
def open_api(url: str, contact: str | None) -> Iterator[Api]:
    """A connection that names gstl, and the person who runs it, as Wikimedia's policy asks."""
    who = f" ({quote(contact, safe=' @:/+;,<>~=?')})" if contact else ""
    headers = {"User-Agent": f"gstl/{__version__}{who} httpx/{httpx.__version__}"}
    with httpx.Client(headers=headers, timeout=60, follow_redirects=True) as client:
        yield Api(url, client)


def _seconds(retry_after: str) -> float | None:
    """`Retry-After` is a number of seconds or a date."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after):
        return float(retry_after)
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return None
