"""The root of every error that a person can act on."""


class RollkeeperError(Exception):
    """Its text is one line, fit to show as it is."""


class BadInput(RollkeeperError):
    """Something that was typed or saved needs mending."""
