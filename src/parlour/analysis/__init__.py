"""Verdicts, odds and reviews: plain functions over a game's engines."""
