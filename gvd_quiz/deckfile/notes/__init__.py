"""Reading Markdown and text notes as decks."""
