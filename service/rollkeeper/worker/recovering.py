"""After a restore the threads know more than the database, and what they show as answered is not answered again."""

import logging
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from rollkeeper.dice.seals import SEALED, Proof, answers_in, read_seals
from rollkeeper.forums.errors import Forbidden, Missing
from rollkeeper.forums.threads import Post, ThreadPage
from rollkeeper.game import PostHistory
from rollkeeper.game.commands import one_by_one
from rollkeeper.game.edits import DRAW_NO_DICE, Standing
from rollkeeper.game.reports import Done, Said
from rollkeeper.replies import Addressee, Letter
from rollkeeper.settings.loading import Game
from rollkeeper.store.posts import KnownPost
from rollkeeper.store.threads import Thread
from rollkeeper.worker.answering import Answering, next_link, open_thread, tell_gms
from rollkeeper.worker.resolving import note_own_post
from rollkeeper.worker.retyping import digest, is_damaged, typed_commands, with_source
from rollkeeper.worker.seat import Seat
from rollkeeper.worker.watching import begin_watch

log = logging.getLogger(__name__)

_NUMBER = re.compile(r"^#([0-9]{1,9})\b", re.M)


@dataclass
class Since:
    """What one thread has gained since the backup. `answers` are those that the database has no trace of."""

    thread: Thread
    answers: list[str] = field(default_factory=list)
    asking: dict[int, Post] = field(default_factory=dict)
    greeted: tuple[ThreadPage, int] | None = None


def is_ahead(seat: Seat, thread: Thread, posts: Iterable[Post]) -> bool:
    """Whether the bot has shown a link that it has yet to use, as it has after an old database was copied back."""
    own = [post for post in posts if post.id >= thread.cursor and seat.driver.is_own(post)]
    proofs = [proof for post in own for proof in _proofs(post.whole_text)]
    link = seat.store.chains.peek(seat.id, thread.id) if proofs else None
    return link is not None and any(each.chain == link.chain_name and each.index >= link.index for each in proofs)


async def read_since(seat: Seat, thread: Thread) -> Since:
    since, seen = Since(thread), set[str]()
    async for page in seat.driver.pages.walk(thread.id, thread.position, thread.cursor):
        for post in page.posts:
            if not seat.driver.is_own(post):
                since.asking |= {post.id: post} if seat.tags.find(post.text) else {}
                continue
            since.greeted = since.greeted or (page, post.id)
            with seat.store.transaction():
                note_own_post(seat, post)
            for marker, answer in answers_in(post.whole_text):
                if marker not in seen and not seat.store.outbox.knows(marker):
                    seen.add(marker)
                    since.answers.append(answer)
    for edited in _numbers_by_post(since.answers).keys() - since.asking.keys():
        if edited <= thread.cursor:
            try:
                posts = (await seat.driver.pages.holding(edited, thread.id)).posts
            except (Missing, Forbidden):
                continue
            since.asking |= {each.id: each for each in posts if each.id == edited and not each.deleted}
    for post in [each for each in since.asking.values() if is_damaged(each, seat.tags)]:
        since.asking[post.id] = await with_source(seat, post, thread.id)
    return since


def resume(seat: Seat, game: Game, threads: list[Since]) -> None:
    """The threads are one game's."""
    store, answers = seat.store, [answer for since in threads for answer in since.answers]
    answered = _numbers_by_post(answers)
    for since in threads:
        if since.greeted and not since.thread.watched:
            begin_watch(seat, *since.greeted)
    with store.transaction():
        for since in threads:
            for post in since.asking.values():
                if post.id in answered:
                    _stand(seat, since.thread, post, answered[post.id])
            store.threads.update(seat.id, since.thread.id, restored=False, size=None, moved=True, caught_up_at=0)
            if store.threads.get(seat.id, since.thread.id).watched:
                next_link(seat, since.thread.id)
        _drop_finished(seat, {proof.link for answer in answers for proof in _proofs(answer)})
        if results := [answer for answer in answers if _NUMBER.search(answer)]:
            _report(seat, game, results)
    log.warning("%s: going on from a backup. %d post(s) were answered since it was made.", game.name, len(answered))


def _proofs(text: str) -> list[Proof]:
    return [seal for seal in read_seals(text) if isinstance(seal, Proof)]


def _numbers_by_post(answers: list[str]) -> dict[int, list[int]]:
    """A template may leave out the numbers, and then 0 stands for them."""
    numbers: dict[int, list[int]] = {}
    for answer in answers:
        for proof in _proofs(answer):
            if proof.subject.startswith("post "):
                shown = [*map(int, _NUMBER.findall(answer))] or [0] * bool(proof.throws)
                numbers.setdefault(int(proof.subject.split()[1]), []).extend(shown)
    return numbers


def _stand(seat: Seat, thread: Thread, post: Post, numbers: list[int]) -> None:
    """Which command gave which result is not known, so none may change."""
    known = seat.store.posts.get(seat.id, post.id)
    numbers = [*(number for each in (known.history.standing if known else []) for number in each.numbers), *numbers]
    commands = one_by_one(typed_commands(post, seat.tags))
    rolled = [each for each in commands if numbers and each.tag not in DRAW_NO_DICE]
    history = PostHistory(
        commands,
        [Standing(each, sorted({min(numbers), max(numbers)})) for each in rolled],
        [each for each in commands if each not in rolled],
        renamed=seat.tags.renamed,
    )
    seat.store.posts.save(seat.id, KnownPost(post.id, thread.id, post.author, post.author_id, digest(post), history))


def _drop_finished(seat: Seat, links: set[bytes]) -> None:
    after = 0
    while waiting := seat.store.outbox.unfinished(seat.id, after):
        after, proof = waiting.id, Letter.loads(waiting.letter).proof
        if proof and proof.link in links:
            seat.store.outbox.finish(waiting)


def _report(seat: Seat, game: Game, results: list[str]) -> None:
    numbers = [int(number) for answer in results for number in _NUMBER.findall(answer)]
    lost = f"#{min(numbers)} to #{max(numbers)}" if min(numbers) < max(numbers) else f"#{numbers[0]}"
    said = f"I was restored from a backup. The results since ({lost}) stand, but their changes are not on the sheets."
    lines = [
        SEALED.sub(r"\1", re.sub("‹proof: .*", "", line)).strip() for each in results for line in each.splitlines()
    ]
    tell_gms(seat, game, f"{game.name} was restored", [f"{said} Make them again by orders.", *filter(None, lines)])
    if (thread := open_thread(seat, game) or game.backstage) and seat.store.threads.get(seat.id, thread).watched:
        # Its number is past them all, so that none is given twice.
        note = Done(None, max(*numbers, seat.store.ledger.last_number(game.name)) + 1, [Said(said, said)])
        Answering(seat, thread, "Rollkeeper", None, None).send([note], Addressee("Rollkeeper", 0, origin="a backup"))
