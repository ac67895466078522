"""The answers to [help]. The tests roll every example."""

from rollkeeper.dice import limits
from rollkeeper.dice.names import did_you_mean
from rollkeeper.dice.text import folded
from rollkeeper.game.commands import Command
from rollkeeper.game.reports import Helped, Refused, Report
from rollkeeper.rules import Ruleset

_ALIASES = {
    "": "commands",
    "help": "commands",
    "dice": "roll",
    "notation": "roll",
    "advantage": "roll",
    "proof": "verify",
}


def _roll(text: str, label: str | None = None) -> Command:
    return Command("roll", label, text)


def _help(topic: str) -> Command:
    return Command("help", None, topic)


def topics(ruleset: Ruleset) -> dict[str, tuple[str, list[tuple[Command, str]], list[str]]]:
    style = ruleset.style
    pool = (
        (_roll("6d10>=8f1"), "count the dice that show 8 or more, less the 1s")
        if style.comparisons == "count"
        else (_roll("3d10<=15"), "test the total")
    )
    return {
        "commands": (
            f"Commands in this game ({ruleset.name} rules)",
            [
                (_roll("1d6+1d3"), "roll dice"),
                (_roll("1d20+5 vs 15", "Attack"), "with a label and a number to reach"),
                (_help("roll"), "all the dice notation"),
                (_help("edits"), "what happens when you edit a post"),
                (_help("verify"), "how to check my dice"),
            ],
            ["Commands in quotes, code blocks and signatures do not count."],
        ),
        "roll": (
            "Dice notation",
            [
                (_roll("2d6+3, d%, 4dF"), "several rolls"),
                (_roll("3#1d20+5"), "the same roll three times"),
                (_roll("4d6kh3"), "keep the highest three; also kl, dl and dh"),
                (_roll("2d20kh1+5"), "advantage; 2d20kl1+5 is disadvantage"),
                (_roll("2d6ro<3"), "reroll once; rr rerolls until clear"),
                (_roll("3d6!"), "explode; !! compounds and !p penetrates"),
                (_roll("4d6min2"), "no die counts for less than 2; also max"),
                pool,
                (_roll("1d20+5 vs 15"), f"test the total, also with “under”; ties {style.ties}"),
                (_roll("1d20cs>=19cf1"), "mark criticals"),
                (_roll("{1d8, 1d6}kh1"), "the better of two totals"),
                (_roll("1d8[slashing]+2d6[fire] # sword"), "labels"),
            ],
            [
                "In a result, ~2~ was dropped, 1→4 was rerolled and 6! exploded.",
                f"Totals are rounded {style.rounding.replace('nearest', 'to the nearest')}, once, at the end. "
                f"A post can hold {limits.MAX_ROLLS} rolls and {limits.MAX_DICE:,} dice.",
            ],
        ),
        "edits": (
            "Editing a post",
            [],
            [
                "My first reading of a roll is final. If you change it, remove it or delete its post, "
                "I say so here and roll nothing new.",
                "You may mend a command that I refused, add another, and edit your prose freely.",
            ],
        ),
        "verify": (
            "Checking my dice",
            [],
            [
                "My greeting published the end of a secret hash chain. Each answer reveals the next link, "
                "and its dice come from that link and the number of your post.",
                "No player can foresee or redo a roll. Whoever hosts me holds the chain and could look ahead.",
                "To check this thread, install Rollkeeper and run: rollkeeper verify <this thread's address>",
            ],
        ),
    }


def answer(command: Command, ruleset: Ruleset) -> Report:
    known = topics(ruleset)
    asked = command.text if command.closed else ""
    topic = folded(asked or command.label or "")
    topic = _ALIASES.get(topic, topic)
    matches = [name for name in known if name.startswith(topic) or topic == f"{name}s"]
    if len(matches) == 1:
        return Helped(command, *known[matches[0]])
    hint = did_you_mean(topic[:40], known) or f" The topics are {', '.join(known)}."
    return Refused(command, f"I have no help on that.{hint}", _help("roll"))
