"""`explore`. Each of the user's models becomes an entry of the registry, `server` or `widget` shows
the page, and `read_back` turns its `screen_state` into X, y and a model."""
