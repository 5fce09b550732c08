"""The board: it draws scenes, animates between them, and reports gestures by item."""
