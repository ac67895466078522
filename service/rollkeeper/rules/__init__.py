"""A game's ruleset, loaded and validated."""

from rollkeeper.rules.ruleset import DEFAULT_RULESET, Ruleset

__all__ = ["DEFAULT_RULESET", "Ruleset"]
