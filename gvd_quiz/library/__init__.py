"""Which decks there are, and which card is which."""
