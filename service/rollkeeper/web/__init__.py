"""The GM's console, and the static site for the players."""
