"""Keeps a fight moving: reminds whoever holds up the round, and plays for them once their time is up."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rollkeeper.dice.text import listed
from rollkeeper.game import absence, rounds
from rollkeeper.game.carrying_out import carry_out
from rollkeeper.game.commands import Command
from rollkeeper.game.doing import act_now
from rollkeeper.game.durations import spoken
from rollkeeper.game.fight import TooEarly
from rollkeeper.game.reports import Done, Refused, Report, Said
from rollkeeper.game.scene import Scene
from rollkeeper.game.state import FIGHT
from rollkeeper.rules.sheet import Sheet


@dataclass
class Wait:
    """Who has held up this `round` since when. `told` are those reminded, and what the GM has heard of it.

    `alone_in` is the round in which the bot has played since a person last posted, and `places` are how far each
    thread had been read when the round began. It is stored as JSON.
    """

    round: str = ""
    since: dict[str, float] = field(default_factory=dict)
    told: list[str] = field(default_factory=list)
    alone_in: str | None = None
    places: dict[str, int] = field(default_factory=dict)

    def leave_time(self, players: Iterable[str], now: float, seconds: int) -> None:
        """After downtime, or a reply that was held up, they still get a quarter of the deadline."""
        self.since |= {each: max(self.since[each], now - seconds * 3 / 4) for each in players if each in self.since}


@dataclass
class Paced:
    """`next_at` is when something will next be due, if nobody posts."""

    reports: list[Report] = field(default_factory=list)
    for_gms: list[str] = field(default_factory=list)
    next_at: float | None = None


def keep_pace(scene: Scene, wait: Wait, players_have_seen_all: bool) -> Paced:
    """Nobody's time starts, or runs out, while a reply has yet to reach them. It changes `wait`."""
    paced, seconds = Paced(), absence.deadline(scene.state)
    if not (seconds and scene.fight.round):
        wait.round, wait.since = "", {}
    while seconds and scene.fight.round:
        holding = _holding(scene, wait, seconds, starts_now=players_have_seen_all and not paced.reports)
        players = {scene.cast.id_of(each): each for each in holding if not absence.is_the_gms(each)}
        if holding and not players and _first_time(wait, "monsters"):
            names = listed((each.name for each in holding), most=10)
            paced.for_gms.append(f"Round {scene.fight.round} waits for you. Yet to act: {names}.")
        wait.leave_time(players.keys() - wait.told, scene.now, seconds)
        left = {each: wait.since[each] + seconds - scene.now for each in players if each in wait.since}
        late = [
            each
            for each in players
            if absence.is_away(scene, players[each]) or (players_have_seen_all and left.get(each, 1) <= 0)
        ]
        if late and wait.alone_in in (None, wait.round) and rounds.has_dice(scene):
            wait.alone_in = wait.round
            paced.reports += [*_play_for(scene, late[0]), *rounds.play_on(scene)]
            continue
        if late and wait.alone_in not in (None, wait.round) and _first_time(wait, "stalled"):
            paced.for_gms.append(f"Nobody has posted since I last played a turn, so round {scene.fight.round} waits.")
        if paced.reports:
            paced.reports.append(rounds.status(scene))
        slow = [
            each
            for each, rest in left.items()
            if 0 < rest <= seconds / 2 and each not in late and players_have_seen_all
        ]
        if steps := [_reminder(players[each], left[each]) for each in slow if _first_time(wait, each)]:
            paced.reports.append(Done(None, None, [Said(each, each) for each in steps]))
        soon = [rest if each in wait.told else rest - seconds / 2 for each, rest in left.items()]
        paced.next_at = min((scene.now + each for each in soon if each > 0), default=None)
        break
    return paced


def _holding(scene: Scene, wait: Wait, seconds: int, starts_now: bool) -> list[Sheet]:
    fight = scene.fight
    # A new deadline, too, starts everyone's time afresh.
    if (key := f"{scene.state.get(FIGHT, 'began')}/{fight.round}/{seconds}") != wait.round:
        wait.round, wait.since, wait.told = key, {}, []
    holding = [each for each in fight.members() if not fight.has_acted(each) and fight.is_turn(each)]
    players = [scene.cast.id_of(each) for each in holding if not absence.is_the_gms(each)]
    ids = [each for each in players if starts_now or each in wait.since]
    wait.since = {each: min(wait.since.get(each, scene.now), scene.now) for each in ids}
    return holding


def _first_time(wait: Wait, what: str) -> bool:
    if what in wait.told:
        return False
    wait.told.append(what)
    return True


def _reminder(sheet: Sheet, seconds: float) -> str:
    order = absence.order_in_words(sheet)
    who = f"{sheet.character.player}, the" if sheet.character.player else "The"
    return f"Reminder: {who} round waits for {sheet.name}, who in {spoken(seconds)} will: {order}."


def _play_for(scene: Scene, entity: str) -> list[Report]:
    """Their standing order, as far as it can be done; and whatever is left of their turn is passed."""
    sheet = scene.cast.get(entity)
    name, why = sheet.name, "is away" if absence.is_away(scene, sheet) else "missed the deadline"
    reports: list[Report] = []
    problem = ""
    for step in absence.order_in_steps(sheet):

        def work(step: str = step) -> None:
            scene.say(f"{name} {why}. Standing order: {step}.")
            act_now(scene, scene.cast.get(entity), step)

        try:
            with scene.speaking_for(sheet):
                report = carry_out(scene, Command("do", None, step), work)
        except TooEarly:
            scene.roll_back()
            break
        if isinstance(report, Refused):
            problem = f" The standing order “{step}” cannot be played: {report.veiled or report.explanation}"
        if isinstance(report, Done) or report.number:  # a GM may allow what a rule forbade
            reports.append(replace(report, command=None) if isinstance(report, Done) else report)
        if problem:
            break

    def pass_turn() -> None:
        scene.fight.close_turn(scene.cast.get(entity))
        scene.say(f"{name} {why}, and passes.{problem}")

    if (
        scene.state.entity(entity)
        and (sheet := scene.cast.get(entity)).character.fighting
        and not scene.fight.has_acted(sheet)
    ):
        reports.append(carry_out(scene, None, pass_turn))
    return reports
