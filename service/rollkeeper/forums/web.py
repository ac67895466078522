"""HTTP to one board and nowhere else. The only module that knows httpx."""

import asyncio
import contextlib
import ssl
import zlib
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cache
from http.cookiejar import Cookie
from typing import Any
from urllib.parse import urlencode, urljoin

import httpx

from rollkeeper.clock import Clock
from rollkeeper.forums.errors import Blocked, Busy, Elsewhere, Interrupted, Unreachable
from rollkeeper.forums.links import is_loopback
from rollkeeper.forums.pace import Pace

# No version here: boards end a session when its User-Agent changes, which an upgrade should not cause.
USER_AGENT = "Rollkeeper (dice bot for play-by-post games)"
MAX_PAGE_BYTES = 25_000_000  # a page of posts full of smilies can reach several MB

_MAX_REDIRECTS = 5
_USUAL_PAUSE = 60


@dataclass(frozen=True)
class Response:
    url: str
    status: int
    location: str | None
    content: bytes
    charset: str | None


class Web:
    def __init__(self, root: str, pace: Pace, clock: Clock, timeout: float) -> None:
        self.root = root
        self.pace = pace
        self.asked_at = clock.steady()
        self._clock = clock
        self._timeout = timeout
        self._client = httpx.AsyncClient(
            headers={"User-Agent": USER_AGENT, "Accept-Encoding": "gzip"},
            timeout=timeout,
            trust_env=not is_loopback(root),
            verify=root.startswith("https:")
            and _certificates(),  # plain HTTP has no certificates, and loading them is slow
        )

    async def close(self) -> None:
        await self._client.aclose()

    @property
    def cookies(self) -> list[list[str]]:
        jar: list[Cookie] = list(self._client.cookies.jar)
        return [[each.name, each.value or "", each.domain, each.path] for each in jar]

    @cookies.setter
    def cookies(self, saved: list[list[str]]) -> None:
        self._client.cookies.clear()
        for name, value, domain, path in saved:
            self._client.cookies.set(name, value, domain, path)

    def address(self, relative: str, base: str | None = None) -> str:
        """Raises Elsewhere rather than let a cookie or a password leave the board."""
        try:
            url, root = httpx.URL(urljoin(base or self.root, relative)), httpx.URL(self.root)
        except (httpx.InvalidURL, ValueError):
            raise Elsewhere("an address that cannot be read") from None
        if (url.scheme, url.host, url.port) != (root.scheme, root.host, root.port):
            raise Elsewhere(str(url.copy_with(userinfo=b"", query=None, fragment=None)))
        return str(url)

    async def get(self, relative: str) -> Response:
        url = self.address(relative)
        for _ in range(_MAX_REDIRECTS):
            await self.pace.take_turn()
            response = await self._request("GET", url)
            if response.location is None:
                return response
            url = self.address(response.location, url)
        raise Interrupted("it redirects in circles")

    async def post(self, url: str, fields: dict[str, str], encoding: str, referer: str) -> Response:
        """As a browser would. The caller takes its turn first, so that nothing waits between deciding and posting."""
        body = urlencode(fields, encoding=encoding, errors="xmlcharrefreplace")
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Referer": referer}
        return await self._request("POST", self.address(url), content=body, headers=headers)

    async def _request(self, method: str, url: str, **sent: Any) -> Response:
        self.asked_at = self._clock.steady()
        # Errors carry no address: it may hold a session id.
        try:
            # httpx times each read; this times the whole of a trickled page.
            async with asyncio.timeout(self._timeout), self._client.stream(method, url, **sent) as response:
                self._check_status(response)
                content = await _body(response)
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise Unreachable(f"{self.root} ({str(error) or 'no connection in time'})") from None
        except (TimeoutError, httpx.TimeoutException):
            raise Interrupted(f"no whole answer in {self._timeout:g} seconds") from None
        except (httpx.HTTPError, zlib.error) as error:
            raise Interrupted(type(error).__name__) from None
        location = response.headers["location"] if response.has_redirect_location else None
        return Response(url, response.status_code, location, content, response.charset_encoding)

    def _check_status(self, response: httpx.Response) -> None:
        status = response.status_code
        asked = response.headers.get("retry-after")
        if status == 429 or (status == 503 and asked):
            self.pace.pause(self._seconds(asked or ""))
        if status == 429:
            raise Busy("HTTP 429")
        if response.headers.get("cf-mitigated") == "challenge":
            raise Blocked
        if status >= 500 and status != 503:  # that may be the board's own page for maintenance
            raise Interrupted(f"HTTP {status}")

    def _seconds(self, retry_after: str) -> float:
        with contextlib.suppress(ValueError):
            return int(retry_after)
        with contextlib.suppress(ValueError):
            return parsedate_to_datetime(retry_after).timestamp() - self._clock.now()
        return _USUAL_PAUSE


@cache
def _certificates() -> ssl.SSLContext:
    """One set for all boards, since each takes a megabyte."""
    return httpx.create_ssl_context()


async def _body(response: httpx.Response) -> bytes:
    """httpx would inflate without limit."""
    gzip = zlib.decompressobj(16 + zlib.MAX_WBITS) if "gzip" in response.headers.get("content-encoding", "") else None
    body = bytearray()
    async for chunk in response.aiter_raw():
        body += gzip.decompress(chunk, MAX_PAGE_BYTES + 1 - len(body)) if gzip else chunk
        if len(body) > MAX_PAGE_BYTES:
            raise Interrupted(f"the page is over the limit of {MAX_PAGE_BYTES:,} bytes")
    if gzip and body and not gzip.eof:
        raise Interrupted("the page was cut short")
    return bytes(body)
