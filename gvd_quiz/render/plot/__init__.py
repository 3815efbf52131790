"""A figure, drawn in characters."""
