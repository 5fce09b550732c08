"""The coach's process, and the client that puts questions to it."""
