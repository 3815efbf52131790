"""The study engine that the TUI and line mode share."""
