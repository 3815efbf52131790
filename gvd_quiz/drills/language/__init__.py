"""The one expression language of authors and learners. It cannot run code."""
