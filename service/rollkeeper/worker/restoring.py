"""The commands in a post as they were typed, where a board has turned part of one into a picture or a bullet."""

import hashlib
from dataclasses import replace

from rollkeeper.forums.bbcode import own_words
from rollkeeper.forums.threads import Post
from rollkeeper.game import Command, Tags
from rollkeeper.game.commands import DESTROYED


def digest(post: Post) -> bytes:
    """Of the page's text, so that a post which has not changed needs no second look at its source."""
    return hashlib.blake2b(post.text.encode(), digest_size=8).digest()


def is_damaged(post: Post, tags: Tags) -> bool:
    return bool(post.guesses) and any(_has_guess(each, post) for each in tags.find(post.text))


def typed_commands(post: Post, tags: Tags) -> list[Command]:
    """The page says which commands count, since only the board knows all its ways of quoting one."""
    shown = tags.find(post.text)
    raw = tags.find(own_words(post.source)) if post.source else []
    if [each.tag for each in raw] != [each.tag for each in shown]:
        raw = [_marked(each, post) for each in shown]
    return [typed if _has_guess(each, post) else each for each, typed in zip(shown, raw, strict=True)]


def _has_guess(command: Command, post: Post) -> bool:
    return any(guess in command.text or guess in (command.label or "") for guess in post.guesses)


def _marked(command: Command, post: Post) -> Command:
    for guess in post.guesses:
        command = replace(command, text=command.text.replace(guess, DESTROYED))
    return command
