"""Reading a card's text: which of it is code, maths, a gap, a picture or prose."""
