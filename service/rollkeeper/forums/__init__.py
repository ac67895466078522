"""Pages in, posts out; text in, a posted reply out. Knows nothing of games."""
