"""Measurements of the engines and the window. Run `scripts/benchmark --help`."""
