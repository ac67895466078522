"""Poll, resolve, deliver."""
