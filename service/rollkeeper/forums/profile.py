"""An engine's profile: its addresses, selectors, forms, failures and dialect. config/boards/ holds them."""

import re
from functools import cache

from pydantic import field_validator

from rollkeeper import PACKAGE, tomlfile
from rollkeeper.errors import BadInput
from rollkeeper.forums.dialect import Dialect
from rollkeeper.forums.errors import BY_KIND
from rollkeeper.tomlfile import Table

PROFILES = PACKAGE / "config" / "boards"
USUAL_ENGINE = "phpbb"


class Pick(Table):
    """A value in a page: the first element that matches, its attribute or text, then a pattern's group."""

    select: str | None = None
    attribute: str | None = None
    pattern: re.Pattern[str] | None = None


class Links(Table):
    """Patterns, each with one group, that take an address apart."""

    root: re.Pattern[str]
    thread: re.Pattern[str]
    post: re.Pattern[str]
    offset: re.Pattern[str]


class Addresses(Table):
    """Relative to the board. An offset counts posts or threads from 0.

    A board that rounds offsets to whole pages needs `thread_from`: the page with this post, or else the next one.
    One that numbers its pages has a usual `page_size`, and takes a page's number or `last_page` for an offset.
    """

    page_size: int | None = None
    last_page: str = ""

    home: str = "index.php"
    thread: str
    thread_from: str | None = None
    thread_link: str
    post: str
    post_link: str
    listing: str
    sent_messages: list[str]

    @property
    def pages_overlap(self) -> bool:
        return not (self.thread_from or self.page_size)


class PostLayout(Table):
    post: str
    id: list[Pick]
    author: list[Pick]
    author_id: list[Pick]
    body: str
    signature: str
    held: str
    quoted: str
    clutter: str
    smiley: str
    smilies: dict[str, str] | None = None  # codes by their picture's name, where alt does not give them
    restored: dict[str, str] = {}  # characters that the board puts in the place of what was typed
    counter: list[Pick] = []  # its place in the thread, from 1
    deleted: str | None = None  # the stub of a deleted post
    bullet: str | None = None  # what the board makes of a code such as [x], even in mid-line


class ThreadPages(Table):
    address: list[Pick]
    title: list[Pick]
    section: list[Pick]
    page_links: str
    page_number: list[Pick] = []  # for where no post shows its counter
    layouts: list[PostLayout]


class ListingLayout(Table):
    row: str
    thread: list[Pick]
    last_post: list[Pick]
    replies: list[Pick]
    pinned: str


class Listings(Table):
    page_links: str
    layouts: list[ListingLayout]


class Form(Table):
    """`fields` go with the form's hidden inputs and the `prefilled` ones, less those in `omit`.

    `accepted`, `held` and `refused` match where it leads. A form with the input `held_by` is held wherever it leads.
    """

    address: str
    select: str
    fields: dict[str, str]
    prefilled: list[str] = []
    omit: list[str] = []
    wait_seconds: float = 0
    reuse_seconds: float = 0
    accepted: re.Pattern[str]
    held: re.Pattern[str] | None = None
    held_by: str | None = None
    refused: re.Pattern[str] | None = None


class Preview(Table):
    """The reply form with these fields posts nothing, and shows its text at `select`."""

    fields: dict[str, str]
    select: str


class Forms(Table):
    login: Form
    reply: Form
    message: Form
    preview: Preview


class Session(Table):
    logged_in: str
    own_id_cookie: re.Pattern[str]
    message_folder: str
    message_subjects: str


class Failure(Table):
    """Holds when `select` finds an element, its text has `wording`, and the page has `status`."""

    kind: str
    select: str
    wording: re.Pattern[str] | None = None
    status: int | None = None
    seconds: re.Pattern[str] | None = None  # finds the flood interval in the text

    @field_validator("kind")
    @classmethod
    def _known(cls, kind: str) -> str:
        if kind not in BY_KIND:
            raise ValueError(f"use one of {', '.join(BY_KIND)}")
        return kind


class Limits(Table):
    flood_seconds: float
    max_length: int
    requests_per_minute: float
    merge_seconds: float = 0


class Profile(Table):
    name: str
    recognise: str
    page_end: str
    shown_bracket: str | None = None
    links: Links
    addresses: Addresses
    session: Session
    thread: ThreadPages
    listing: Listings
    forms: Forms
    failures: list[Failure]
    limits: Limits
    dialect: Dialect


def engines() -> list[str]:
    return sorted(file.stem for file in PROFILES.glob("*.toml"))


@cache
def load_profile(engine: str) -> Profile:
    if engine not in engines():
        raise BadInput(f"There is no engine “{engine}”. The engines are: {', '.join(engines())}.")
    return tomlfile.load(PROFILES / f"{engine}.toml", Profile)


def profiles() -> list[Profile]:
    return [load_profile(engine) for engine in engines()]
