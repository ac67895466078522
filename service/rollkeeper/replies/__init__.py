"""Reports and a board's dialect in; BBCode out."""

from rollkeeper.replies.letters import Letter
from rollkeeper.replies.scribe import Addressee, Scribe

__all__ = ["Addressee", "Letter", "Scribe"]
