"""Card text to and from HTML and plain text."""
