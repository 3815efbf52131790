"""A module for each command, which calls it `command`.

`--help` and shell completion import them all, so each imports what is slow only when it runs.
"""
