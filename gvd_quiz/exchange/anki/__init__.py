"""Anki packages: reading them with their history, and writing them."""
