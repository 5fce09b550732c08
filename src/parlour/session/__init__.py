"""A player at one game, with no Qt: moves, undo, the clock, hints, and what counts as help."""
