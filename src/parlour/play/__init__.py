"""A game in progress: its history, its clock and its files."""
