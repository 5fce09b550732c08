"""How hard a winnable deal is."""

from enum import StrEnum


class Grade(StrEnum):
    """The values are those of the `deals` preference."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
