"""Tells a game's GMs, once, of trouble that has not passed by itself."""

import logging

from rollkeeper.store.outbox import Destination
from rollkeeper.store.troubles import Trouble
from rollkeeper.worker.answering import tell_gms
from rollkeeper.worker.health import SERVICE, troubles_on
from rollkeeper.worker.seat import Seat

log = logging.getLogger(__name__)

_PATIENCE_IN_POLLS = 40
_LONGEST_PATIENCE = 600


def raise_alerts(seat: Seat, of_the_service: dict[str, str]) -> None:
    """Call it only when the board has just answered: a message through a board that is down would come too late."""
    store, now = seat.store, seat.clock.now()
    found = troubles_on(seat.settings, store, seat.name, seat.id, now)
    found += [Trouble(f"{SERVICE}{key}", None, text) for key, text in (of_the_service | seat.complaints).items()]
    stored = store.troubles.of(seat.id)
    began = {each.key: since for each, since in stored.items()}
    troubles = {each: began.get(each.key, now) for each in found}
    patience = min(_PATIENCE_IN_POLLS * seat.board.poll_seconds, _LONGEST_PATIENCE)
    lasting = [each for each, since in troubles.items() if since is not None and abs(now - since) >= patience]
    if troubles == stored and not lasting:
        return
    with store.transaction():
        store.troubles.replace(seat.id, troubles | dict.fromkeys(lasting))
        for trouble in lasting:
            log.error("This needs a person, so I am telling the GM: %s", trouble.text)
        for game in seat.settings.games_on(seat.name):
            if own := [each for each in lasting if each.game in (None, game.name)]:
                lines = [
                    *(each.text for each in own),
                    "I will keep trying. `rollkeeper status` shows how things stand.",
                ]
                by_message = not any(each.key.startswith("member") for each in own)
                to = Destination(None if by_message and seat.board.profile.forms.message else game.backstage)
                tell_gms(seat, game, f"{game.name} needs you", lines, to)
