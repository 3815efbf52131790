"""The card screen, for a review and for a quiz."""
