"""Installs a package, uses it as a player would, and removes it."""
