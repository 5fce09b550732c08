"""Stained Glass: a jumping puzzle in which colours mix."""
