"""Answers questions of odds within a time limit: here if they are cheap, and else in a child process."""
