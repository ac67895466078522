"""Reads a whole thread and audits the bot's posts in it."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from rollkeeper.dice.audit import Audit, Finding
from rollkeeper.dice.seals import Announcement, is_from_a_keeper, read_seals
from rollkeeper.forums.driver import Driver
from rollkeeper.forums.pages import Post
from rollkeeper.game import Tags

# A template may put a throw in a code block, where its bold shows as tags.
_BOLD = re.compile(r"\[/?b]")


@dataclass(frozen=True)
class Verdict:
    bot: str | None
    audit: Audit


async def audit_thread(driver: Driver, thread: int, tags: Tags, bot: str | None, logged_in_as_bot: bool) -> Verdict:
    """Only one account's posts count: `bot`; else the one logged in; else the first to announce a chain."""
    sealed: dict[int, Post] = {}
    asked: dict[int, bool] = {}
    async for page in driver.pages(thread, 0, 0):
        for post in page.posts:
            asked[post.id] = bool(tags.find(post.text))
            if any(True for _ in read_seals(post.whole_text)):
                sealed[post.id] = post
    posts = list(sealed.values())
    if bot:
        candidates = [each for each in posts if bot.casefold() in (each.author.casefold(), each.author_id)]
    else:
        own = [each for each in posts if logged_in_as_bot and driver.is_own(each)]
        speakers = [each for each in posts if is_from_a_keeper(each.text)]
        candidates = (
            own
            or list(filter(_greets, speakers))
            or speakers
            or [each for each in posts if _greets(replace(each, text=each.whole_text))]
        )
    keeper = _member(candidates[0]) if candidates else None
    audit = Audit()
    for post in posts:
        if _member(post) == keeper:
            audit.read(post.id, _BOLD.sub("", post.whole_text))
        elif is_from_a_keeper(post.text):
            audit.findings.append(Finding("note", post.id, f"{post.author} is not the bot, so this does not count"))
    audit.finish()
    if candidates:
        ours = {each.id for each in posts if _member(each) == keeper}
        audit.findings += _loose_ends(
            audit.subjects, {post: asks and post not in ours for post, asks in asked.items()}, min(ours)
        )
    return Verdict(_named(candidates[0]) if candidates else None, audit)


def _loose_ends(subjects: list[str], asked: dict[int, bool], first_answer: int) -> list[Finding]:
    """Each has an innocent cause, and is also how a dishonest host would fish for dice."""
    answered = Counter(
        int(number) for kind, number in map(str.split, subjects) if kind == "post" and number.isdecimal()
    )
    notes = []
    for post in sorted(answered.keys() | {post for post, asks in asked.items() if asks and post > first_answer}):
        if post not in asked:
            notes.append(Finding("note", None, f"post {post} was answered, and is no longer in the thread"))
        elif answered[post] > 1:
            notes.append(Finding("note", post, f"it has {answered[post]} answers, as it would after an edit"))
        elif not answered[post]:
            notes.append(Finding("note", post, "it holds a command, and has no answer in the thread yet"))
    return notes


def _greets(post: Post) -> bool:
    return any(isinstance(seal, Announcement) for seal in read_seals(post.text))


def _member(post: Post) -> tuple[str | None, str]:
    return post.author_id, "" if post.author_id else post.author


def _named(post: Post) -> str:
    return f"{post.author} (member {post.author_id})" if post.author_id else post.author
