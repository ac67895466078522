"""Answers questions of odds within a time limit: here if they are cheap, and else in a child process."""

from rollkeeper.odds.reckoning import is_cheap, reckon

__all__ = ["is_cheap", "reckon"]
