"""The root of every error that a person can act on."""


class RollkeeperError(Exception):
    """Its text is one line, fit to show as it is."""


class BadInput(RollkeeperError):
    """Something that was typed or saved needs mending."""


class Refusal(BadInput):
    """A command that cannot be carried out. It has drawn no die."""


class Forbidden(Refusal):
    """It was understood, and breaks a rule. A GM may allow it."""
