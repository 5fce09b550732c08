"""The screens and art of Stained Glass."""
