"""A table with no forum: posts in, replies out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from rollkeeper.dice import DiceSource, ForcedDice
from rollkeeper.dice.seals import REHEARSAL
from rollkeeper.dice.sources import read_faces
from rollkeeper.dice.text import plain
from rollkeeper.errors import BadInput
from rollkeeper.forums.bbcode import own_words, without_markup
from rollkeeper.forums.engines import USUAL_ENGINE, load_profile
from rollkeeper.game import Poster, Table, Tags, secrecy
from rollkeeper.game.reports import Refused, Report
from rollkeeper.odds.reckoning import reckon
from rollkeeper.rehearsal.transcript import GM, Turn, read_transcript
from rollkeeper.replies import Addressee, Scribe
from rollkeeper.replies.scribe import Proven
from rollkeeper.rules import Ruleset


@dataclass
class Played:
    """`public` is the reply in the game's thread, and `private` what only the GM would get."""

    turn: Turn
    reports: list[Report]
    public: str | None
    private: str | None

    def failures(self) -> Iterator[str]:
        """A refusal fails an example unless it is expected. What must be absent is sought in the public reply."""
        turn, whole, public = self.turn, _essence(f"{self.public} {self.private}"), _essence(self.public or "")
        yield from (
            f"line {at}: the answer lacks “{each}”" for at, each in turn.expected if _essence(each) not in whole
        )
        yield from (f"line {at}: the reply holds “{each}”" for at, each in turn.absent if _essence(each) in public)
        for report in self.reports:
            if isinstance(report, Refused):
                said = _essence(" ".join(["Refused:", report.explanation, *report.problems]))
                if not any(_essence(each) in said for _, each in turn.expected):
                    yield f"line {turn.line}: refused: {' '.join([report.explanation, *report.problems])}"


class Rehearsal:
    def __init__(
        self, ruleset: Ruleset, dice: DiceSource, templates: Sequence[Path] = (), strict: bool = False
    ) -> None:
        self.table = Table(ruleset, strict=strict)
        self._dice = dice
        self._tags = Tags()
        self._scribe = Scribe(load_profile(USUAL_ENGINE).dialect, self._tags, [*templates, *ruleset.template_folders])
        self._posts = 0

    def play(self, transcript: str) -> list[Played]:
        title, turns = read_transcript(transcript)
        if self._tags.find(own_words(title)):
            raise BadInput("A command stands before the first post. Put a line such as “== alice” above it.")
        return list(map(self.post, turns))

    def post(self, turn: Turn) -> Played:
        self._posts += 1
        poster = Poster(turn.author.casefold(), turn.author, self._posts, turn.author == GM, turn.backstage)
        commands = self._tags.find(own_words("\n".join(turn.lines)))
        try:
            dice = self._dice if turn.dice is None else ForcedDice(read_faces(turn.dice))
            reports, _ = self.table.read(commands, None, dice, poster, dice)
        except BadInput as error:
            raise BadInput(f"Line {turn.line}: {error}") from None
        players, gms = secrecy.sort(reports, poster, has_backstage=False)
        to = Addressee(turn.author, self._posts)
        public = self._reply(replace(to, origin="backstage") if turn.backstage else to, players, "open")
        return Played(turn, reports, public, self._reply(to, gms, "secret" if turn.backstage else "none"))

    def _reply(self, to: Addressee, reports: list[Report], proven: Proven) -> str | None:
        if not reports:
            return None
        letter = self._scribe.answer(to, reports, None, proven)
        if letter.blanks:
            letter = self._scribe.completed(letter, reckon(letter.questions))
        return letter.text(self._scribe.dialect, REHEARSAL)


def _essence(text: str) -> str:
    return " ".join(plain(without_markup(text)).casefold().split())
