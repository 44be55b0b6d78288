"""The engine with one more classifier: a user's own code. Only the page's sandbox imports this."""
