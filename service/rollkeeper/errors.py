"""The root of every error that a person can act on."""


class RollkeeperError(Exception):
    """Its text is one line, fit to show as it is."""


class BadInput(RollkeeperError):
    """Something that was typed or saved needs mending."""


class Refusal(BadInput):
    """A command that cannot be carried out. It has drawn no die."""

    @property
    def explanation(self) -> str:
        return str(self)


class Forbidden(Refusal):
    """It was understood, and breaks a rule. A GM may allow it."""


class Mistakes(BadInput):
    """All that is wrong with one file. To a command whose job is to check that file, it is a failed check."""

    def __init__(self, file: object, problems: list[str]) -> None:
        super().__init__(f"{file}: {' '.join(problems)}")
        self.file = file
        self.problems = problems
