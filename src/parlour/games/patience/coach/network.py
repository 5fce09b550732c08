"""The value network for each draw, learned by self-play. Its members are the cards not yet off."""

from functools import cache

from parlour.games.patience.coach.features import COLUMNS, SHARED_TRAITS, TRAITS
from parlour.search.deep_set import SHARED, Network, load_table, new_network
from parlour.search.vectors import Table


@cache
def weights_for(draw: int) -> Table:
    return load_table(__package__, f"draw-{draw}")


def network_with(weights: Table) -> Network:
    network = new_network(weights, COLUMNS)
    network.counts[:] = TRAITS
    network.counts[SHARED] = SHARED_TRAITS
    return network
