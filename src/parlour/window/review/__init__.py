"""The page that looks back over a game."""

from parlour.window.review.page import ReviewPage

__all__ = ["ReviewPage"]
