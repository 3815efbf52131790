"""The edits to the text of a deck that change its entries, for each format."""
