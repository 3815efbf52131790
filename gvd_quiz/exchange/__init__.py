"""Cards from other tools, and cards for them."""
