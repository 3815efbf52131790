"""Statistics as pictures, for both faces. A chart is a function from figures to lines."""
