"""Each game's learned network, and how far the coach trusts it."""

from typing import NamedTuple

import numpy as np

from parlour.games.pleasures import variants
from parlour.games.pleasures.coach.encoding import encoding_of
from parlour.games.pleasures.coach.network import HIDDEN, Network, new_encoding
from parlour.games.pleasures.coach.position import CARDS
from parlour.games.pleasures.layout import Variant
from parlour.search.weights import load_weights

TO_THE_END = CARDS


class Tuning(NamedTuple):
    network: str | None = None
    horizon: int = TO_THE_END
    """How many showings of cards a playout meets before the network values it."""
    margin: float = 1
    """An afterstate is sampled if the network puts it this near the best, in log odds."""
    prior: int = 0
    """How many samples the network's own value of a move counts for."""
    zeal: int = 1
    """A multiple of the usual playouts, where they are cheap and more of them win more games."""
    exact: int = 5
    """With no more cards unseen than this, expectimax nearly always finishes in time."""
    lift: float = 0
    """The log odds that the coach's search adds to the network's play, for each unseen card."""
    slope: float = 1
    """A multiple of the log odds, where search makes a likely win surer but rescues few games."""


_TUNINGS = {
    variants.TENS: Tuning("tens", horizon=4, exact=10),
    variants.ELEVENS: Tuning("elevens", horizon=4, exact=10),
    variants.THIRTEENS: Tuning("thirteens", horizon=3, prior=40, zeal=4, exact=7, lift=0.003),
    variants.FOURTEENS: Tuning("fourteens", horizon=2, margin=0.25, prior=60, lift=0.0035),
    variants.FIFTEENS: Tuning("fifteens", horizon=3, margin=0.5, prior=60, exact=10),
    variants.SIXTEENS: Tuning("sixteens", horizon=3, margin=2, prior=10, exact=6, slope=1.15),
    variants.SEVENTEENS: Tuning("seventeens", horizon=3, margin=0.2, prior=150, exact=8),
}


def tuning_of(variant: Variant) -> Tuning:
    """A game with no network is played out to its end, by the first move that comes."""
    return _TUNINGS.get(variant, Tuning())


def network_of(variant: Variant) -> Network:
    if (name := tuning_of(variant).network) is None:
        nothing = np.zeros((0, HIDDEN), np.float32)
        return Network(new_encoding(), nothing, nothing)
    rows, heads = (
        load_weights(__package__, f"{name} {part}", np.float32) for part in ("rows", "heads")
    )
    return Network(encoding_of(variant), rows, heads)
