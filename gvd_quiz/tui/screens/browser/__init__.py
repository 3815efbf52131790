"""Finding cards, looking at them and acting on them."""
