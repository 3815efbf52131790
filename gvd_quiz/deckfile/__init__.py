"""YAML decks and notes to cards with located problems, and back."""
