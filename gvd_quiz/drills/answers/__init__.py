"""The answer types: how each is read, compared and shown. `table.py` has the table."""
