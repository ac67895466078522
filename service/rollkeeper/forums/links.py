"""Takes apart an address as pasted from a browser."""

import ipaddress
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from rollkeeper.errors import BadInput
from rollkeeper.forums.profile import Links, Profile

if TYPE_CHECKING:
    from bs4 import Tag


@dataclass(frozen=True)
class Link:
    """At least one of `thread` and `post` is set."""

    profile: Profile
    url: str
    root: str
    thread: int | None
    post: int | None


def read_link(pasted: str, profiles: Iterable[Profile]) -> Link:
    url = tidy(pasted)
    for profile in profiles:
        root = profile.links.root.search(url)
        thread, post = number(profile.links.thread, url), number(profile.links.post, url)
        if root and (thread or post):
            return Link(profile, url, root[1], thread, post)
    raise BadInput(
        f"“{url.partition('?')[0]}” is not a link to a thread on a forum that I know. "
        "Copy the address of a thread or a post, such as https://forum.example.org/viewtopic.php?t=42"
    )


def tidy(pasted: str) -> str:
    url = pasted.strip().strip("<>\"'“”").replace("&amp;", "&")
    url = url if "://" in url else f"{'http' if url.startswith(('127.', 'localhost')) else 'https'}://{url}"
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or re.search(r"[\s\x00-\x1f]", url):
        raise BadInput("That is not a web address. It should look like https://forum.example.org/")
    if "@" in parts.netloc:
        raise BadInput("Take the name and password out of the address.")
    return parts._replace(netloc=parts.netloc.lower()).geturl()


def number(pattern: re.Pattern[str], text: str) -> int | None:
    found = pattern.search(text)
    return int(found[1]) if found and len(found[1]) < 16 else None


def later_pages(page: "Tag", selector: str, links: Links, place: int, thread: int | None = None) -> list[int]:
    """Those that it links to, of this thread, or else of this list."""
    addresses = [str(link.get("href", "")) for link in page.select(selector)]
    places = [number(links.page, each) or 0 for each in addresses if number(links.thread, each) in (None, thread)]
    return [each for each in places if each > place]


def board_identity(root: str) -> str:
    """The same for every spelling of one board's address."""
    parts = urlsplit(root)
    return parts.netloc.removeprefix("www.") + parts.path.rstrip("/")


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def exposes_password(url: str) -> bool:
    return url.startswith("http:") and not is_loopback(url)
