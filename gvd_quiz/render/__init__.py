"""Card text, maths and plots as Rich renderables."""
