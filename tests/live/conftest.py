"""A real board: the one that the environment names, or else django-machina. See docs/development.md."""

import asyncio
import json
import os
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pytest

from rollkeeper.clock import Clock
from rollkeeper.forums.account import Account
from rollkeeper.forums.engines import load_profile
from rollkeeper.forums.errors import FormReturned
from rollkeeper.worker.connecting import connect_as_visitor

PROFILE = load_profile(os.environ.get("ROLLKEEPER_LIVE_ENGINE", "machina"))
# The people are not the bot, and need not wait for its budget of requests.
BROWSER = PROFILE.model_copy(update={"limits": PROFILE.limits.model_copy(update={"requests_per_minute": 6000})})
# The forms that only people fill in, and the section that a new board has.
E107 = "e107_plugins/forum/forum_post.php?"
NEW_THREAD, EDIT, SECTION = {
    "e107": (E107 + "f=nt&id={section}", E107 + "f=edit&id={thread}&post={post_id}", "2"),
    "machina": (
        "forum/forum/f-{section}/topic/create/",
        "forum/forum/f-1/topic/t-{thread}/{post_id}/post/update/",
        "1",
    ),
    "mybb": ("newthread.php?fid={section}", "editpost.php?pid={post_id}", "2"),
    "phpbb": ("posting.php?mode=post&f={section}", "posting.php?mode=edit&p={post_id}", "2"),
    "smf": ("index.php?action=post;board={section}.0", "index.php?action=post;msg={post_id};topic={thread}.0", "1"),
}[PROFILE.name]
BOX = {"e107": "post", "machina": "content"}.get(PROFILE.name, "message")


@dataclass
class Person:
    """A member at a browser, who fills in the board's own forms."""

    name: str
    driver: object
    run: object

    def _submit(self, text, button, changes, **place):
        typed = {"post": "Submit", button: "Submit", BOX: "{text}", "subject": "{subject}", "goback": "1"}
        typed["topic_type"] = "0"
        plain = {"fields": typed, "reuse_seconds": 0, "escapes": {}, "confirm": False}
        form = PROFILE.forms.reply.model_copy(update=plain | changes)
        for _ in range(15):
            draft = self.run(self.driver._draft(form, **place))
            try:
                return self.run(self.driver.send(draft, text, "Rollkeeper live test")).id
            except FormReturned:
                time.sleep(6)  # flood control
        raise AssertionError(f"{self.name} could not post")

    def open_thread(self, text):
        section = os.environ.get("ROLLKEEPER_LIVE_SECTION", SECTION)
        form = {"address": NEW_THREAD, "link": None, "accepted": PROFILE.links.thread}
        return self._submit(f"{text} ({time.time()})", "newthread", form, section=section)

    def say(self, thread, text):
        post = self._submit(f"({time.time()}) {text}", "reply", {}, thread=thread)  # a board may refuse a text twice
        return post or max(each.id for each in self.posts(thread) if self.driver.is_own(each))

    def edit(self, thread, post, text):
        form = {"address": EDIT, "link": None, "accepted": re.compile(".")}
        self._submit(text, "update_reply", form, thread=thread, post_id=post)

    def posts(self, thread):
        async def read():
            return {post.id: post async for page in self.driver.pages.walk(thread, 0, 0) for post in page.posts}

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
        return Person(name, connect_as_visitor(BROWSER, self.root, home, Clock(), account), runner.run)

    def url(self, thread):
        return self.bot.driver.thread_link(thread)

    def start(self, *arguments, configured=True):
        environment = os.environ | {"ROLLKEEPER_CONFIG": str(self.config) if configured else ""}
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        return subprocess.Popen([sys.executable, "-m", "rollkeeper", *arguments], env=environment, text=True, **pipes)

    def command(self, *arguments, typed="", configured=True):
        process = self.start(*arguments, "--json", configured=configured)
        out, errors = process.communicate(typed, timeout=900)
        assert process.returncode == 0, errors or out
        return json.loads(out)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The board's address, and its members' passwords."""
    if PROFILE.name != "machina":
        yield os.environ["ROLLKEEPER_LIVE_URL"], json.loads(os.environ["ROLLKEEPER_LIVE_LOGINS"])
        return
    logins = dict.fromkeys(["dicebot", "Maren", "alice", "bob", "Zoë O'Neil"], "open sesame")
    serve = [sys.executable, Path(__file__).parent / "machina" / "serve.py", tmp_path_factory.mktemp("machina")]
    with subprocess.Popen([*serve, json.dumps(logins)], stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().strip(), logins
        server.kill()


@pytest.fixture
def board(site, tmp_path):
    with asyncio.Runner() as runner:
        live = Board(*site, tmp_path, runner)
        yield live
        for person in [*live.people, live.bot]:
            runner.run(person.driver.close())
