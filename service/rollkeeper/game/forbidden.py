"""The actions that wait for a GM to allow them."""

import json

from rollkeeper.game.scene import Scene
from rollkeeper.game.state import FORBIDDEN

MAX_FORBIDDEN = 50


def keep(scene: Scene, number: int, entity: str, action: str | None) -> list[str]:
    """Returns those that lapse to make room. Most are never allowed, so a long game would fill any fixed room."""
    queued = {str(each.number) for each in scene.fight.queue(scene.cast.get(entity))}
    scene.state.set(FORBIDDEN, str(number), json.dumps([entity, action]))
    lapsed = [each for each in _numbers(scene, entity) if each not in queued][:-MAX_FORBIDDEN]
    for each in lapsed:
        scene.state.set(FORBIDDEN, each, None)
    return lapsed


def drop_all(scene: Scene, entity: str) -> None:
    for each in _numbers(scene, entity):
        scene.state.set(FORBIDDEN, each, None)


def _numbers(scene: Scene, entity: str) -> list[str]:
    """Oldest first."""
    held = scene.state.entity(FORBIDDEN)
    return sorted((number for number, each in held.items() if json.loads(str(each))[0] == entity), key=int)
