"""Errors whose message is written for the player."""


class ParlourError(Exception):
    """Something the player can put right. The message is one line that names the cause."""


class NotationError(ParlourError):
    """Text that is not a card, a cell, a move, a deal or an option."""

    def __init__(self, message: str, *culprit: str) -> None:
        """`culprit` has each spelling of the item at fault, so that its line can be found."""
        super().__init__(message)
        self.culprit = culprit


class IllegalMoveError(ParlourError):
    """A well-formed move that the rules refuse in this position."""
