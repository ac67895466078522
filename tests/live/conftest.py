"""A real board, named by the environment. docs/development.md says what it needs."""

import asyncio
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass

import pytest

from rollkeeper.clock import Clock
from rollkeeper.forums.account import Account
from rollkeeper.forums.errors import FormReturned
from rollkeeper.forums.profile import load_profile
from rollkeeper.worker.connecting import connect_as_visitor

PROFILE = load_profile(os.environ.get("ROLLKEEPER_LIVE_ENGINE", "phpbb"))
# The forms that only people fill in, and the section that a new board has.
NEW_THREAD, EDIT, SECTION = {
    "mybb": ("newthread.php?fid={section}", "editpost.php?pid={post_id}", "2"),
    "phpbb": ("posting.php?mode=post&f={section}", "posting.php?mode=edit&p={post_id}", "2"),
    "smf": ("index.php?action=post;board={section}.0", "index.php?action=post;msg={post_id};topic={thread}.0", "1"),
}[PROFILE.name]


@dataclass
class Person:
    """A member at a browser, who fills in the board's own forms."""

    name: str
    driver: object
    run: object

    def _submit(self, address, text, accepted, **place):
        typed = {"message": "{text}", "post": "Submit", "subject": "{subject}", "goback": "1"}
        changes = {"address": address, "fields": typed, "reuse_seconds": 0, "accepted": accepted}
        for _ in range(15):
            draft = self.run(self.driver._draft(PROFILE.forms.reply.model_copy(update=changes), **place))
            try:
                return self.run(self.driver.send(draft, text, "Rollkeeper live test")).id
            except FormReturned:
                time.sleep(6)  # flood control
        raise AssertionError(f"{self.name} could not post")

    def open_thread(self, text):
        section = os.environ.get("ROLLKEEPER_LIVE_SECTION", SECTION)
        text = f"{text} ({time.time()})"  # a board may refuse the same text twice
        return self._submit(NEW_THREAD, text, PROFILE.links.thread, section=section)

    def say(self, thread, text):
        post = self._submit(PROFILE.forms.reply.address, text, PROFILE.forms.reply.accepted, thread=thread)
        return post or max(each.id for each in self.posts(thread) if self.driver.is_own(each))

    def edit(self, thread, post, text):
        self._submit(EDIT, text, PROFILE.links.post, thread=thread, post_id=post)

    def posts(self, thread):
        async def read():
            return {post.id: post async for page in self.driver.pages(thread, 0, 0) for post in page.posts}

        return list(self.run(read()).values())


class Board:
    def __init__(self, root, logins, folder, runner):
        self.root, self.folder, self.config = root, folder, folder / "rollkeeper.toml"
        (self.bot_name, self.bot_password), *members = logins.items()
        self.people = [self._person(name, password, runner) for name, password in members]
        self.bot = self._person(self.bot_name, self.bot_password, runner)

    def _person(self, name, password, runner):
        home = self.folder / f"browser of {name}"
        account = Account(name, lambda: password, home / "login")
        return Person(name, connect_as_visitor(PROFILE, self.root, home, Clock(), account), runner.run)

    def url(self, thread):
        return self.bot.driver.thread_link(thread)

    def start(self, *arguments, configured=True):
        environment = os.environ | {"ROLLKEEPER_CONFIG": str(self.config) if configured else ""}
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        return subprocess.Popen([sys.executable, "-m", "rollkeeper", *arguments], env=environment, text=True, **pipes)

    def command(self, *arguments, typed="", configured=True):
        process = self.start(*arguments, "--json", configured=configured)
        out, errors = process.communicate(typed, timeout=300)
        assert process.returncode == 0, errors or out
        return json.loads(out)


@pytest.fixture
def board(tmp_path):
    root, logins = os.environ.get("ROLLKEEPER_LIVE_URL"), os.environ.get("ROLLKEEPER_LIVE_LOGINS")
    if not (root and logins):
        pytest.skip("set ROLLKEEPER_LIVE_URL and ROLLKEEPER_LIVE_LOGINS to test against a real board")
    with asyncio.Runner() as runner:
        live = Board(root, json.loads(logins), tmp_path, runner)
        yield live
        for person in [*live.people, live.bot]:
            runner.run(person.driver.close())
