"""The first screen: a gallery of the twelve games."""
