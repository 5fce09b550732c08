"""Simple Pleasures: eight addition games over one engine."""
