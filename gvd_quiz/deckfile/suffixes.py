"""How a deck's file name ends. Apart from the loader, which start-up does not import."""

YAML_SUFFIXES = (".yaml", ".yml")
NOTE_SUFFIXES = (".md", ".markdown", ".txt")
DECK_SUFFIXES = YAML_SUFFIXES + NOTE_SUFFIXES
