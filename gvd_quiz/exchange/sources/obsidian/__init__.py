"""Notes for the Obsidian Spaced Repetition plugin."""
