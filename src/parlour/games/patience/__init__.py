"""Patience: Klondike as published in Computing with the Amstrad."""
