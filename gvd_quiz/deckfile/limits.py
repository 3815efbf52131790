"""How much a deck may hold. docs/deck-format.md states these; real decks lie far below them."""

MAX_DEPTH = 32
MAX_VALUES = 3_000_000  # keys, texts, lists and mappings in one YAML file
MAX_ALIAS_GROWTH = 1_000_000  # characters that aliases may repeat, beyond the file's own length
MAX_TEXT_LENGTH = 100_000
MAX_CARDS = 500_000
MAX_CLOZE_TEXT = 50_000_000  # characters in a deck's cloze cards: each gap copies its text
MAX_PROBLEMS = 1_000  # of each severity

TOO_DEEP = f"Lists and mappings are nested deeper than the limit of {MAX_DEPTH} levels."
TOO_MANY_CARDS = f"The deck has more than the limit of {MAX_CARDS:,} cards. Split it."
TOO_LONG = f"This text is longer than the limit of {MAX_TEXT_LENGTH:,} characters. Split the card."
