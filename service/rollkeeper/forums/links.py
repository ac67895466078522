"""Takes apart an address as pasted from a browser."""

import ipaddress
import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlsplit

from rollkeeper.errors import BadInput
from rollkeeper.forums.profile import Profile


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
        "Copy the address of a thread or a post, such as https://forum.example.org/viewtopic.php?t=42. "
        "In a profile of your own, check links.root and links.thread."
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
    return int(found[1]) if found and re.fullmatch("[0-9]{1,15}", found[1] or "") else None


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
