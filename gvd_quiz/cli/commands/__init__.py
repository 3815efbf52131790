"""The commands. `COMMANDS` in cli/group.py says which module holds each.

`--help` and shell completion import them all, so each imports what is slow only when it runs.
"""
