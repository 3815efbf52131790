"""The app's entry in the application menu, and its icon."""
