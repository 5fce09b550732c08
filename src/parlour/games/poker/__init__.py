"""Poker Solitaire: ten poker hands from a grid of 25 cards."""
