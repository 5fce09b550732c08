"""The page that looks back over a game."""
