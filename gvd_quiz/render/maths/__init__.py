"""LaTeX to terminal text: math-core parses, and these modules lay out its MathML."""
