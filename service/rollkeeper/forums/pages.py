"""Reads pages by a profile. A page that is not understood is an error, never "no posts"."""

import re
from dataclasses import dataclass
from functools import cached_property

from bs4 import BeautifulSoup, Tag

from rollkeeper.forums import errors
from rollkeeper.forums.links import number
from rollkeeper.forums.profile import Form, Pick, PostLayout, Profile, profiles
from rollkeeper.forums.typed import typed_text

_REFRESH = Pick(select='meta[http-equiv="refresh" i]', attribute="content", pattern=re.compile(r"url=(.+)", re.I))
_QUOTED_LENGTH = 300
_OPENS_NO_TAG = b"&#10214;"  # ⟦


@dataclass(frozen=True)
class Post:
    """`text` has no quotes or code; `whole_text` has. A `held` post still awaits a moderator.

    A `deleted` one is a stub that only keeps its place.
    """

    id: int
    author: str
    author_id: str | None
    text: str
    whole_text: str
    held: bool = False
    deleted: bool = False


@dataclass(frozen=True)
class ThreadPage:
    """`offset` is the number of posts before this page, which is never empty."""

    thread: int
    title: str
    section: int | None
    offset: int
    has_next: bool
    posts: list[Post]

    @property
    def first(self) -> int:
        return self.posts[0].id

    @property
    def last(self) -> int:
        return self.posts[-1].id


@dataclass(frozen=True)
class Listed:
    thread: int
    last_post: int | None
    replies: str | None
    pinned: bool


@dataclass(frozen=True)
class Listing:
    rows: list[Listed]
    next_offset: int | None


@dataclass(frozen=True)
class BlankForm:
    action: str
    hidden: dict[str, str]


@dataclass(frozen=True)
class Receipt:
    """A held post has no id yet, and some boards never give one."""

    id: int | None
    held: bool = False


@dataclass
class Page:
    profile: Profile
    content: bytes
    status: int = 200
    charset: str | None = None

    @cached_property
    def soup(self) -> BeautifulSoup:
        shown = self.profile.shown_bracket
        content = self.content.replace(shown.encode(), _OPENS_NO_TAG) if shown else self.content
        return BeautifulSoup(content, "lxml", from_encoding=self.charset)

    @property
    def is_recognised(self) -> bool:
        return self.soup.select_one(self.profile.recognise) is not None

    @property
    def is_logged_in(self) -> bool:
        return self.soup.select_one(self.profile.session.logged_in) is not None

    def receipt(self, form: Form, location: str | None) -> Receipt:
        """What became of a form, from the page or the redirect that answered it."""
        onward = location or _pick(self.soup, [_REFRESH])
        if onward is None:
            raise self.failure()
        if form.accepted.search(onward):
            return Receipt(number(form.accepted, onward) if form.accepted.groups else None)
        if form.held and form.held.search(onward):
            return Receipt(None, held=True)
        if form.refused and form.refused.search(onward):
            raise errors.LoginRefused("it offered a password reminder.")
        raise errors.UnknownPage("after the form was sent, it pointed somewhere unexpected")

    def failure(self) -> errors.BoardError:
        """Why this is not the page that was wanted."""
        for rule in self.profile.failures:
            element = self.soup.select_one(rule.select) if rule.status in (None, self.status) else None
            if element is None:
                continue
            # A form's text may be the bot's own reply.
            said = "" if element.name in ("form", "textarea") else _words(element)[:_QUOTED_LENGTH]
            if rule.wording is None or rule.wording.search(said):
                failure = errors.BY_KIND[rule.kind](f"“{said}”" if said else "")
                if isinstance(failure, errors.TooLong):
                    failure.limit = min(map(int, re.findall("[0-9]{3,}", said)), default=None)
                if isinstance(failure, errors.Flooded) and rule.seconds:
                    failure.seconds = number(rule.seconds, said)
                return failure
        title = _words(self.soup.title)[:80] if self.soup.title else ""
        return errors.UnknownPage(f"HTTP {self.status}, titled “{title}”")

    def thread(self) -> ThreadPage:
        """This takes the page apart, so call it last."""
        wanted, links = self.profile.thread, self.profile.links
        for layout in wanted.layouts:
            blocks = [(block, found) for block in self.soup.select(layout.post) if (found := _pick(block, layout.id))]
            if blocks:
                break
        else:
            raise self.failure()
        if self.profile.page_end.encode() not in self.content.lower():
            raise errors.Interrupted("the page was cut short")
        posts = [_post(block, int(post), layout) for block, post in blocks]
        counted = _offset_by_counter([block for block, _ in blocks], layout)
        for block, _ in blocks:
            block.extract()  # nothing that a member typed may pass for the board's own links
        address = _pick(self.soup, wanted.address) or ""
        thread, offset = number(links.thread, address), number(links.offset, address) or 0
        if thread is None:
            raise errors.UnknownPage("it has posts, but does not say which thread they are in")
        section = _pick(self.soup, wanted.section)
        later = self._later_offsets(wanted.page_links, offset, thread)
        if counted is not None:
            offset = counted
        elif (size := self.profile.addresses.page_size) and (current := _pick(self.soup, wanted.page_number)):
            offset = (int(current) - 1) * (len(posts) if later else size)
        title = _pick(self.soup, wanted.title) or ""
        return ThreadPage(thread, title, int(section) if section else None, offset, bool(later), posts)

    def listing(self, offset: int) -> Listing:
        for layout in self.profile.listing.layouts:
            rows = []
            for row in self.soup.select(layout.row):
                thread, last_post, replies = (
                    _pick(row, each) for each in (layout.thread, layout.last_post, layout.replies)
                )
                if not (thread and (last_post if layout.last_post else replies)):
                    raise errors.UnknownPage("its list of threads does not give their last posts")
                rows.append(
                    Listed(int(thread), int(last_post) if last_post else None, replies, row.css.match(layout.pinned))
                )
            if rows:
                return Listing(rows, min(self._later_offsets(self.profile.listing.page_links, offset), default=None))
        raise self.failure()

    def form(self, wanted: Form) -> BlankForm:
        form = self.soup.select_one(wanted.select)
        if form is None:
            raise self.failure()
        if any(form.select_one(rule.select) for rule in self.profile.failures if rule.kind == errors.Captcha.kind):
            raise errors.Captcha
        fields = {
            str(each["name"]): str(each.get("value", each.get_text()))
            for each in form.find_all(["input", "textarea"], attrs={"name": True})
            if (each.get("type") == "hidden" or each["name"] in wanted.prefilled) and each["name"] not in wanted.omit
        }
        return BlankForm(str(form.get("action", "")), fields)

    def text_at(self, selector: str) -> str | None:
        body = self.soup.select_one(selector)
        return typed_text(body, self.profile.thread.layouts[0])[0] or None if body else None

    def message_subjects(self) -> list[str]:
        if not self.soup.select_one(self.profile.session.message_folder):
            raise self.failure()
        return [_words(each) for each in self.soup.select(self.profile.session.message_subjects)]

    def _later_offsets(self, selector: str, offset: int, thread: int | None = None) -> list[int]:
        links = self.profile.links
        addresses = [str(link["href"]) for link in self.soup.select(selector)]
        offsets = [number(links.offset, each) or 0 for each in addresses if number(links.thread, each) == thread]
        return [each for each in offsets if each > offset]


def recognise(content: bytes) -> Page:
    """A saved page, under the profile of the engine that served it."""
    for profile in profiles():
        page = Page(profile, content)
        if page.is_recognised:
            return page
    raise errors.UnknownPage("it is not from a forum engine that I know")


def _post(block: Tag, post: int, layout: PostLayout) -> Post:
    if layout.deleted and block.css.match(layout.deleted):
        return Post(post, "", None, "", "", deleted=True)
    body = block.select_one(layout.body)
    if body is None:
        raise errors.UnknownPage(f"post {post} has no text where this style should have it")
    # The author is sought only where members cannot type.
    body.extract()
    for signature in block.select(layout.signature):
        signature.extract()
    author = _pick(block, layout.author)
    if author is None:
        raise errors.UnknownPage(f"post {post} has no author where this style should have one")
    text, whole_text = typed_text(body, layout)
    held = block.css.match(layout.held) or block.select_one(layout.held) is not None
    return Post(post, author, _pick(block, layout.author_id), text, whole_text, held)


def _offset_by_counter(blocks: list[Tag], layout: PostLayout) -> int | None:
    counters = ((at, _pick(block, layout.counter)) for at, block in enumerate(blocks))
    return next((int(re.sub(r"\D", "", counter)) - 1 - at for at, counter in counters if counter), None)


def _pick(within: Tag, picks: list[Pick]) -> str | None:
    for pick in picks:
        element = within.select_one(pick.select) if pick.select else within
        if element is None:
            continue
        value = str(element.get(pick.attribute, "")) if pick.attribute else _words(element)
        if pick.pattern:
            found = pick.pattern.search(value)
            value = found[1] if found else ""
        if value:
            return value
    return None


def _words(element: Tag) -> str:
    return " ".join(element.get_text(" ").split())
