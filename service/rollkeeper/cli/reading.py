"""`read`."""

import asyncio
from pathlib import Path
from typing import Any

import click

from rollkeeper.cli import options
from rollkeeper.cli.output import say, say_json
from rollkeeper.errors import BadInput
from rollkeeper.forums.errors import BoardError
from rollkeeper.forums.links import read_link
from rollkeeper.forums.pages import Post, ThreadPage, recognise
from rollkeeper.game import Tags


@click.command()
@click.argument("page", metavar="FILE_OR_URL")
@options.config
@options.as_json
def read(page: str, config: Path | None, as_json: bool) -> None:
    """Show what the bot sees on a thread page."""
    if "://" not in page and ("?" not in page or Path(page).is_file()):
        engine, thread, tags = *_from_file(Path(page), as_json), Tags()
    else:
        engine, thread, tags = asyncio.run(_from_board(page, config))
    present = [post for post in thread.posts if not post.deleted]
    if as_json:
        posts = [_record(post, tags) for post in present]
        say_json({"engine": engine, "thread": str(thread.thread), "title": thread.title, "posts": posts})
        return
    say(f"{thread.title} ({engine}, thread {thread.thread})")
    for post in present:
        member = f"member {post.author_id}" if post.author_id else "no member id"
        say(f"Post {post.id} by {post.author} ({member}){', held for approval' if post.held else ''}")
        for command in tags.find(post.text):
            say(f"    {tags.spell(command)}{'' if command.closed else '  (unclosed)'}".replace("\n", "\n    "))


def _from_file(path: Path, as_json: bool) -> tuple[str, ThreadPage]:
    try:
        page = recognise(path.read_bytes())
        return page.profile.name, page.thread()
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    except BoardError as error:
        if as_json:
            say_json({"error": {"kind": error.kind, "message": str(error)}})
        raise BadInput(f"{path} shows no thread. {error}") from None


async def _from_board(url: str, config: Path | None) -> tuple[str, ThreadPage, Tags]:
    from rollkeeper.cli.visiting import linked_page, visit  # a saved page needs no network

    link = read_link(url)
    async with visit(link, config) as (driver, tags):
        return link.profile.name, await linked_page(driver, link), tags


def _record(post: Post, tags: Tags) -> dict[str, Any]:
    commands = tags.find(post.text)
    return {
        "id": str(post.id),
        "author": post.author,
        "author_id": post.author_id,
        "held": post.held,
        "commands": [{"tag": each.tag, "label": each.label, "text": each.text} for each in commands if each.closed],
        "unclosed": [each.text for each in commands if not each.closed],
    }
