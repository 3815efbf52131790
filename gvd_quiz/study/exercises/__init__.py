"""A card made ready to be asked: a module for each way of answering."""
