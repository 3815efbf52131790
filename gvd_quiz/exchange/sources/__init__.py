"""A reader for each format that can be imported. `readers.py` chooses one."""
