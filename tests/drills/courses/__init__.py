"""Each bundled course's answers, worked out from the givens with scipy and sympy."""
