"""Boards for the tests of Stained Glass."""

from parlour.games.glass.rules import HEIGHT, RULES, WIDTH


def drawn(*rows):
    """The top left of a board that is otherwise empty."""
    padded = (*rows, *[""] * (HEIGHT - len(rows)))
    return RULES.read_deal("/".join(row.ljust(WIDTH, ".") for row in padded))
