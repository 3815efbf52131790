"""Sessions that read one line for each prompt, for pipes and screen readers."""
