"""A throw-away machine, set up by the commands in docs/service.md. See docs/development.md."""

import json
import os
import re
import shlex
import subprocess
from pathlib import Path

import pexpect
import pytest

from rollkeeper.clock import Clock
from rollkeeper.practice.forum import Forum
from rollkeeper.practice.server import serving
from tests.world import PASSWORD, ROOT, World, eventually, rendered

# Enough for an emulated machine.
PATIENCE = 600


def documented(heading):
    """The blocks of shell under a heading."""
    section = (ROOT / "docs" / "service.md").read_text().split(f"## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"```sh\n(.*?)```", section, re.DOTALL)


class Machine:
    def __init__(self, world):
        self.world = world

    def root(self, script, *answers):
        """At a terminal. Each answer is a question's words and what to type."""
        terminal = pexpect.spawn("bash", ["-ec", script], cwd=ROOT, encoding="utf-8", timeout=PATIENCE)
        for question, typed in answers:
            terminal.expect_exact(question)
            terminal.sendline(typed)
        shown = terminal.read()
        assert terminal.wait() == 0, shown[-2000:]
        return shown

    def follow(self, heading):
        return [self.root(block) for block in documented(heading)]

    def shell(self, line, user="maren"):
        """From a login shell, with no terminal."""
        login = ["runuser", "--login", user, "--command", line]
        return subprocess.run(login, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=PATIENCE)

    def command(self, *arguments, code=0):
        done = self.shell(shlex.join(["rollkeeper", *arguments, "--json"]))
        assert done.returncode == code, done.stdout + done.stderr
        return json.loads(done.stdout)

    def unit(self, name):
        return self.shell(f"systemctl show rollkeeper --value --property={name}").stdout.strip()

    def journal(self, flags=""):
        return self.shell(f"sudo journalctl -u rollkeeper {flags}").stdout

    def wait(self, holds):
        eventually(holds, PATIENCE)

    def answer(self, post, topic=None):
        """Waits for the one reply to a post."""
        self.wait(lambda: post.id in self.world.answered(topic))
        assert self.world.answered(topic).count(post.id) == 1
        return rendered(self.world.bot_posts(topic)[-1].text)


@pytest.fixture(scope="session")
def machine(tmp_path_factory):
    if not os.environ.get("ROLLKEEPER_THROW_AWAY_MACHINE"):
        pytest.skip("it installs the service: see docs/development.md")
    assert not Path("/var/lib/rollkeeper").exists(), "this machine has a Rollkeeper already"
    forum = Forum(Clock())
    with serving(forum) as root:
        world = World(forum, root, tmp_path_factory.mktemp("machine") / "world", None, {})
        machine = Machine(world)
        install, set_up = documented("Install")
        machine.root(install)
        machine.root("useradd -m maren; useradd -m guest; echo 'maren ALL=(ALL) NOPASSWD: ALL' > /etc/sudoers.d/maren")
        questions = ["Link to", "bot's name", "bot's password", "Ruleset", "GM's name", "bot's password"]
        machine.root(set_up, *zip(questions, [world.url(), "dicebot", PASSWORD, "d20", "", PASSWORD], strict=True))
        machine.wait(world.bot_posts)
        yield machine
        machine.root("systemctl stop rollkeeper")
