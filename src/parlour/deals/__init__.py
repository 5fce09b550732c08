"""Winnable and daily deals."""
