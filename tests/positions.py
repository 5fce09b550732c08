"""Records that start in mid-game, made from states that play has reached."""

from parlour.play.record import Record


def at_position(game, state, options):
    """From a view, all that is unseen is unknown."""
    return Record(game, game.rules.position(state), options)
