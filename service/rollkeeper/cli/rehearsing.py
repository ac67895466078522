"""`play`."""

from pathlib import Path

import click

from rollkeeper.cli import options
from rollkeeper.cli.output import say, say_json
from rollkeeper.cli.transcript import read_transcript
from rollkeeper.dice.seals import REHEARSAL
from rollkeeper.errors import BadInput
from rollkeeper.files import read_text
from rollkeeper.forums.bbcode import own_words, without_markup
from rollkeeper.forums.profile import USUAL_ENGINE, load_profile
from rollkeeper.game import Table, Tags
from rollkeeper.replies import Addressee, Scribe


@click.command()
@click.argument("file", type=options.PATH)
@options.ruleset
@options.dice
@click.option("--templates", type=options.PATH, help="A folder of template overrides to try.")
@options.as_json
def play(file: Path, ruleset: str | None, dice: str | None, templates: Path | None, as_json: bool) -> None:
    """Rehearse a transcript offline, and print the replies.

    FILE holds posts, each under a line such as: == alice
    """
    title, turns = read_transcript(read_text(file))
    table, tags, source = Table(options.chosen_ruleset(ruleset)), Tags(), options.dice_source(dice)
    if tags.find(own_words(title)):
        raise BadInput("A command stands before the first post. Put a line such as “== alice” above it.")
    if templates and not (templates / "replies").is_dir():
        raise BadInput(f"{templates} has no replies folder in it.")
    overrides = [*([templates] if templates else []), *table.ruleset.template_folders]
    scribe = Scribe(load_profile(USUAL_ENGINE).dialect, tags, overrides)
    replies = []
    for post, turn in enumerate(turns, 1):
        reports, _ = table.read(tags.find(own_words("\n".join(turn.lines))), None, source)
        if reports:
            replies.append(scribe.answer(Addressee(turn.author, post), reports, None).text(scribe.dialect, REHEARSAL))
    if as_json:
        say_json({"replies": replies, "characters": {}})
    else:
        say("\n\n".join(map(without_markup, replies)) or "No post holds a command.")
