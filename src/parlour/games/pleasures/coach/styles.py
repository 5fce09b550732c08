"""The learned weights of the instinct. Games with like traits share a style, and its weights."""

import json
from functools import cache
from importlib.resources import files

import numpy as np

from parlour.games.pleasures.coach.instinct import Weights
from parlour.games.pleasures.layout import Shape, Variant

WEIGHTS_FILE = "weights.json"


def style_of(variant: Variant) -> str:
    shapes = {spot.shape for spot in variant.spots}
    if variant.touching:
        return "touching columns" if Shape.COLUMN in shapes else "touching grid"
    if variant.deals:
        return "dealt piles"
    return "face-down piles" if Shape.STACK in shapes else "open grid"


@cache
def weights_of(style: str) -> Weights:
    table = json.loads(files(__package__).joinpath(WEIGHTS_FILE).read_text("utf-8"))
    return np.array(table[style], np.int32)
