"""One board, driven by its engine's profile: log in, read, reply, send messages."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass

from rollkeeper.clock import Clock
from rollkeeper.forums import errors
from rollkeeper.forums.account import Account
from rollkeeper.forums.pages import Listing, Page, Post, Receipt, ThreadPage
from rollkeeper.forums.profile import Form, Profile
from rollkeeper.forums.web import Response, Web

# An offset past the end gives the last page.
_END = 99_999_999


@dataclass(frozen=True)
class Draft:
    """A form that is ready to send at once."""

    form: Form
    action: str
    hidden: dict[str, str]
    place: dict[str, object]
    fetched_at: float

    @property
    def is_held(self) -> bool:
        return self.form.held_by in self.hidden


class Driver:
    """Without an account it reads as a guest."""

    def __init__(self, profile: Profile, web: Web, account: Account | None, clock: Clock) -> None:
        self.profile = profile
        self._web = web
        self._account = account
        self._clock = clock
        self._drafts: dict[str, Draft] = {}
        self._page_size = profile.addresses.page_size or 0
        self._cookies = web.cookies = account.saved_cookies() if account else []

    async def __aenter__(self) -> "Driver":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._web.close()

    def thread_link(self, thread: int) -> str:
        return self._web.root + self.profile.addresses.thread_link.format(thread=thread)

    def post_link(self, post: int) -> str:
        return self._web.root + self.profile.addresses.post_link.format(post=post)

    def is_own(self, post: Post) -> bool:
        """By member id; by name only where the board shows no ids."""
        if self._account is None:
            return False
        pattern = self.profile.session.own_id_cookie
        own_ids = {found[1] for name, value, *_ in self._cookies if (found := pattern.search(f"{name}={value}"))}
        if post.author_id and len(own_ids) == 1:
            return post.author_id in own_ids
        return post.author.casefold() == self._account.username.casefold()

    async def thread_page(self, thread: int, offset: int = _END) -> ThreadPage:
        """The page that holds this offset, or else the last."""
        if not self._page_size:
            return await self.page_at(thread, offset)
        # The bot's account may have its own page size, which shows only once a page is read.
        for _ in range(2 if offset < _END else 0):
            size = self._page_size
            page = await self.page_at(thread, offset // size + 1)
            if page.offset <= offset < page.offset + len(page.posts) or (page.offset <= offset and not page.has_next):
                return page
            if size == self._page_size:
                break  # past the end, such a board may give the first page
        return await self.page_at(thread, self.profile.addresses.last_page)

    async def page_at(self, thread: int, place: int | str) -> ThreadPage:
        """`place` is as the board's own links give it."""
        page = await self._page_of(thread, self.profile.addresses.thread.format(thread=thread, offset=place))
        if self._page_size and page.has_next:
            self._page_size = len(page.posts)
        elif self._page_size and isinstance(place, int) and place > 1 and page.offset:
            self._page_size = max(page.offset // (place - 1), 1)
        return page

    async def page_after(self, page: ThreadPage) -> ThreadPage:
        """Where the board allows, it overlaps this page or is found by post id, so that no post slips between."""
        if address := self.profile.addresses.thread_from:
            return await self._page_of(page.thread, address.format(thread=page.thread, post=page.last + 1))
        step = len(page.posts) if self._page_size else max(len(page.posts) - 1, 1)
        return await self.thread_page(page.thread, page.offset + step)

    async def page_with(self, post: int) -> ThreadPage:
        """The page where this post is, or would be if it were not hidden."""
        return (await self._read(self.profile.addresses.post.format(post=post))).thread()

    async def pages(
        self, thread: int, offset: int, known: int, last: int | None = None
    ) -> AsyncGenerator[ThreadPage, None]:
        """Every page from post `known`, thought to be near `offset`, to the end, or to post `last` if given."""
        tried: set[int] = set()
        previous: ThreadPage | None = None
        page = await self._back_to(known, await self.thread_page(thread, offset), offset, tried)
        while True:
            yield page
            if previous and page.last <= previous.last and (page.offset <= previous.offset or not page.has_next):
                return
            if page.last == last or not (page.has_next or (last or 0) > page.last):
                return
            known, previous = max(known, page.last), page
            page = await self.page_after(previous)
            if self.profile.addresses.pages_overlap:
                page = await self._back_to(known, page, page.offset, tried)

    async def listing(self, section: int, offset: int) -> Listing:
        page = await self._read(self.profile.addresses.listing.format(section=section, offset=offset))
        return page.listing(offset)

    async def sent_subjects(self) -> list[str]:
        """The subjects of the bot's latest private messages."""
        folders = [await self._read(address) for address in self.profile.addresses.sent_messages]
        return [subject for folder in folders for subject in folder.message_subjects()]

    async def draft_reply(self, thread: int) -> Draft:
        return await self._draft(self.profile.forms.reply, thread=thread)

    async def draft_message(self, member: str) -> Draft:
        return await self._draft(self.profile.forms.message, member=member)

    async def send(self, draft: Draft, text: str, subject: str = "") -> Receipt:
        """Makes one request, and never a second."""
        try:
            receipt = await self._submit(draft, text=text, subject=subject)
        except errors.BoardError:
            self._drafts.clear()
            raise
        self._keep_cookies()
        return receipt

    async def preview(self, thread: int, text: str) -> str | None:
        """How a reply would read, if the board shows that."""
        draft, wanted = await self.draft_reply(thread), self.profile.forms.preview
        return self._page(await self._post(draft, wanted.fields, {"text": text})).text_at(wanted.select)

    async def stay_logged_in(self) -> None:
        """It uses the password only if the saved login has lapsed."""
        await self._read(self.profile.addresses.home)

    async def log_in(self) -> None:
        """Tries the password once, whatever became of it before."""
        assert self._account
        password = self._account.password()
        self._web.cookies = []
        self._drafts.clear()
        form = self.profile.forms.login
        response = await self._web.get(form.address)
        try:
            draft = await self._ready(self._fill(form, response, self._page(response), {}))
            try:
                await self._submit(draft, username=self._account.username, password=password)
            except errors.LoggedOut:
                raise errors.LoginRefused("it showed the login form again.") from None
        except errors.LoginRefused as refusal:
            self._account.save_refusal(refusal, password)
            self._cookies = self._web.cookies = []
            raise
        self._keep_cookies()

    async def _back_to(self, known: int, page: ThreadPage, offset: int, tried: set[int]) -> ThreadPage:
        """Deletions move a post to an earlier page than the one asked for at `offset`."""
        step = 5
        while page.offset > 0 and page.first > known and offset not in tried:
            tried.add(offset)
            offset, step = max(0, page.offset - step), step * 2
            page = await self.thread_page(page.thread, offset)
        return page

    async def _page_of(self, thread: int, address: str) -> ThreadPage:
        page = (await self._read(address)).thread()
        if page.thread != thread:
            raise errors.UnknownPage(f"it is thread {page.thread}, not {thread}")
        return page

    async def _read(self, address: str) -> Page:
        return (await self._fetch(address))[1]

    async def _fetch(self, address: str) -> tuple[Response, Page]:
        """A public thread still loads after a login expires, so every page is checked."""
        if (self._account is None or self._cookies) and (fetched := await self._fetch_unless_logged_out(address)):
            return fetched
        assert self._account
        self._cookies = []
        if refusal := self._account.standing_refusal():
            raise refusal
        await self.log_in()
        if fetched := await self._fetch_unless_logged_out(address):
            return fetched
        raise errors.LoggedOut("it took the password, but then treated the bot as a guest. Is its url exact?")

    async def _fetch_unless_logged_out(self, address: str) -> tuple[Response, Page] | None:
        response = await self._web.get(address)
        page = self._page(response)
        if self._account is None or page.is_logged_in:
            self._keep_cookies()
            return response, page
        if not page.is_recognised:
            raise page.failure()
        return None

    def _page(self, response: Response) -> Page:
        return Page(self.profile, response.content, response.status, response.charset)

    def _keep_cookies(self) -> None:
        cookies = self._web.cookies
        if self._account and cookies != self._cookies:
            self._cookies = cookies
            self._account.save_cookies(cookies)

    async def _draft(self, form: Form, **place: object) -> Draft:
        address = form.address.format(**place)
        now = self._clock.now()
        self._drafts = {
            key: old for key, old in self._drafts.items() if 0 <= now - old.fetched_at < old.form.reuse_seconds
        }
        if address not in self._drafts:
            draft = self._fill(form, *await self._fetch(address), place)
            self._drafts[address] = draft
        return await self._ready(self._drafts[address])

    def _fill(self, form: Form, response: Response, page: Page, place: dict[str, object]) -> Draft:
        blank = page.form(form)
        return Draft(form, self._web.address(blank.action, response.url), blank.hidden, place, self._clock.now())

    async def _ready(self, draft: Draft) -> Draft:
        await self._clock.sleep(draft.fetched_at + draft.form.wait_seconds - self._clock.now())
        await self._web.pace.take_turn()
        return draft

    async def _post(self, draft: Draft, wanted: dict[str, str], values: dict[str, str]) -> Response:
        known = draft.place | values
        fields = {name.format_map(known): value.format_map(known) for name, value in wanted.items()}
        return await self._web.post(draft.action, draft.hidden | fields)

    async def _submit(self, draft: Draft, **values: str) -> Receipt:
        response = await self._post(draft, draft.form.fields, values)
        receipt = self._page(response).receipt(draft.form, response.location)
        return Receipt(None, held=True) if draft.is_held else receipt
