"""Practice: the way in to every puzzle, and the screen on which they are solved."""
