"""The coach at work: its process, reviews and winnable deals."""
