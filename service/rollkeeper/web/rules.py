"""A ruleset's reference, made from its data."""

from typing import Any

from starlette.responses import Response

from rollkeeper.game import help, reference
from rollkeeper.settings.loading import Game, Settings
from rollkeeper.web.visit import Visit


def show(visit: Visit) -> Response:
    return visit.page("rules", **manual(visit.settings, visit.game))


def manual(settings: Settings, game: Game) -> dict[str, Any]:
    topics = help.topics(game.ruleset)
    playing = [topics[each] for each in ("sheet", "checks", "do", "fight", "roll", "gm")]
    chapters = {"How to play": playing, **reference.chapters(game.ruleset)}
    return {"chapters": chapters, "spell": settings.boards[game.board].known_tags.spell}
