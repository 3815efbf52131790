"""SM-2, FSRS, the study day and the fold of the event log. Pure functions."""
