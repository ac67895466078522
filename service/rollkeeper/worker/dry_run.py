"""What the service would post, worked out on a scratch copy of the database."""

from rollkeeper.clock import Clock
from rollkeeper.settings.loading import Settings
from rollkeeper.store import Store
from rollkeeper.worker.connecting import connect
from rollkeeper.worker.delivering import Courier
from rollkeeper.worker.finishing import Finisher
from rollkeeper.worker.polling import Poller
from rollkeeper.worker.seat import Seat


async def dry_run(settings: Settings, clock: Clock) -> tuple[list[dict[str, str]], list[str]]:
    """The replies, each with its thread; and the trouble met."""
    replies, problems = [], []
    with Store.scratch_copy(settings.database) as store:
        store.outbox.drop_answers()
        for name in settings.boards:
            async with connect(settings, name, clock, keep_cookies=False) as driver:
                seat = Seat(settings, name, store, driver, clock)
                poller, courier = Poller(seat, reread_all=True), Courier(seat)
                await poller.poll()
                await poller.catch_up()
                await poller.look_back()
                await Finisher(seat).wait()
                problems += [
                    f"{name}, thread {each.id}: {each.error}"
                    for each in store.threads.of(seat.id).values()
                    if each.error and each.id in seat.games
                ]
                while queues := store.outbox.queues(seat.id):
                    destination = queues[0].destination
                    entries, text = courier.next_post(destination)
                    store.outbox.update(entries, state="sent")
                    to = (
                        driver.thread_link(destination.thread) if destination.thread else f"member {destination.member}"
                    )
                    replies.append({"thread": to, "text": text})
    return replies, problems
