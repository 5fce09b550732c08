"""What every game is made of: cards, the shuffle, the rules protocol, scenes and settings."""
