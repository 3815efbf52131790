"""A module for each kind of card: how it is read, asked, drawn and exported."""
