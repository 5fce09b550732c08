"""Puzzles: the shipped books, and those made from a player's own mistakes."""
