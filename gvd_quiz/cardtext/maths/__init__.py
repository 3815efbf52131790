"""LaTeX to a tree, which math-core parses, and that tree on one line."""
