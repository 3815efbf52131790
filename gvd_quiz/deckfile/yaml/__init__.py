"""Reading and writing YAML decks."""
