"""Twelve solo games of the 1980s and 90s, with a coach for every one."""

__version__ = "2.0.0"
