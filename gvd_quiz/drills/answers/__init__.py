"""The answer types: how each is read, compared and shown. `marker.py` has the table."""
