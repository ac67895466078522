"""The installed unit under a real systemd, used from the shell of a GM who may sudo."""

import re
import shutil
from pathlib import Path

import httpx

from tests.systemd.conftest import documented
from tests.world import PASSWORD, messages

STATE = Path("/var/lib/rollkeeper")
D20 = "[roll]1d20[/roll]"


def test_it_answers_and_its_dice_verify(machine):
    world = machine.world
    assert "1d20" in machine.answer(world.say(D20))
    assert machine.shell(f"rollkeeper verify '{world.url()}'").returncode == 0
    assert (machine.unit("UnitFileState"), machine.unit("User")) == ("enabled", "rollkeeper")


def test_watch_uses_the_service_s_password_and_needs_no_restart(machine):
    world, process = machine.world, machine.unit("MainPID")
    crypt = world.forum.open_topic("The Crypt", world.gm, "It begins.")
    machine.root("systemctl kill --signal=STOP rollkeeper")  # so that it is `watch` that logs in
    world.forum.sessions.clear()
    world.forum.login_keys.clear()
    try:
        (watched,) = machine.command("watch", f"{world.url(crypt)}&hilit=old%20key#top")["watched"]
        assert list(world.forum.sessions.values()) == [world.bot]
    finally:
        machine.root("systemctl kill --signal=CONT rollkeeper")
    assert (watched["title"], world.url(crypt) in (STATE / "rollkeeper.toml").read_text()) == ("The Crypt", True)
    assert "1d20" in machine.answer(world.say(D20, topic=crypt), crypt)
    assert machine.unit("MainPID") == process


def test_gm_passes_on_what_was_typed(machine):
    world, words = machine.world, "$HOME ${USER} $$ 50% %n %h \\n it's `id` Zoë"
    (game,) = machine.command("status")["gms"]
    assert words in machine.command("gm", game, f"table Omens: {words}, fog")["reply"]
    topics = world.forum.topics.values()
    machine.wait(lambda: any(words in each and "from the shell" in each for at in topics for each in world.replies(at)))
    refused = machine.shell(f"rollkeeper gm {game} juggle")
    assert (refused.returncode, refused.stdout, "juggle" in refused.stderr) == (2, "", True)


def test_status_and_the_journal_show_trouble(machine):
    world = machine.world
    assert "The service is running." in machine.root("runuser --pty --login maren --command 'rollkeeper status'")
    post, world.topic.locked = world.say(D20), True
    machine.wait(lambda: machine.shell("rollkeeper status").returncode == 1)
    assert "locked" in machine.command("status", code=1)["problems"][0]
    warnings = machine.journal("-p warning")
    assert ("locked" in warnings, "watching" in warnings, "watching" in machine.journal()) == (True, False, True)
    world.topic.locked = False
    machine.answer(post)
    assert machine.command("status")["running"]


def test_odds_and_the_console_work_in_the_sandbox(machine):
    world = machine.world
    world.say("[odds]30d100kh15 vs 1100[/odds]")
    machine.wait(lambda: any("30d100kh15" in reply and "%" in reply for reply in world.replies()))
    console = machine.command("console")
    machine.wait(lambda: console["url"] in machine.journal())
    assert "password" in httpx.get(console["url"], follow_redirects=True, timeout=60, trust_env=False).text


def test_a_crash_and_a_hang_end_in_a_restart(machine):
    for signal, cause in [("KILL", "signal"), ("STOP", "watchdog")]:
        restarts = int(machine.unit("NRestarts"))
        machine.root(f"systemctl kill --kill-whom=main --signal={signal} rollkeeper")
        machine.answer(machine.world.say(D20))
        assert (int(machine.unit("NRestarts")), f"result '{cause}'" in machine.journal()) == (restarts + 1, True)
    assert "most recent call first" in machine.journal()


def test_it_waits_out_a_full_disk(machine):
    world, ballast = machine.world, Path("/var/lib/ballast")
    machine.root(f"fallocate --length {shutil.disk_usage(STATE).free + 1_000_000} {ballast}")
    try:
        post = world.say(D20)
        machine.wait(lambda: "cannot write" in machine.journal("-p warning"))
        status = machine.shell("rollkeeper status")
        assert (status.returncode, "full" in status.stdout + status.stderr) == (1, True)
    finally:
        ballast.unlink()
    assert "1d20" in machine.answer(post)


def test_restore(machine):
    world = machine.world
    backup = Path(machine.command("backup")["backup"]).name
    forgotten = world.say("[roll=Forgotten]1d20[/roll]")
    machine.answer(forgotten)
    (block,) = documented("Restore")
    machine.root(re.sub(r"rollkeeper-daily\S+", backup, block))
    machine.answer(world.say(D20))
    machine.wait(lambda: any(name == "Maren" and "Forgotten" in text for name, text in messages(world)))
    assert world.answered().count(forgotten.id) == 1


def test_upgrade(machine):
    machine.follow("Upgrade")
    assert "1d20" in machine.answer(machine.world.say(D20))


def test_a_game_moves_in_from_a_home_folder(machine):
    world, home = machine.world, Path("/home/maren/.config/rollkeeper")
    machine.root("systemctl disable --now rollkeeper")
    assert "systemctl start" in machine.command("status", code=1)["problems"][0]
    machine.root(f"mkdir -p {home}; mv {STATE}/* {home}; chown -R maren: {home.parent}")
    answered, post = world.answered(), world.say(D20)
    (block,) = documented("Moving a game in")
    machine.root(block.replace("USER", "maren"))
    machine.answer(post)
    assert world.answered() == [*answered, post.id]


def test_its_files_and_password_stay_private(machine):
    files = [STATE, *STATE.rglob("*")]
    assert {(each.owner(), each.stat().st_mode & 0o077) for each in files} == {("rollkeeper", 0)}
    assert not any(PASSWORD.encode() in each.read_bytes() for each in files if each.is_file())
    assert int(Path(f"/proc/{machine.unit('MainPID')}/coredump_filter").read_text(), 16) == 0
    assert "hunter2" not in machine.root("journalctl --no-pager")
    for line in ("rollkeeper status", f"ls {STATE}", "cat /etc/rollkeeper/passwords/tavern"):
        assert machine.shell(line, "guest").returncode != 0
