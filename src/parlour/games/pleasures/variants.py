"""The eight addition games."""

from parlour.core.cards import ACE, JACK, KING, QUEEN, TEN
from parlour.games.pleasures.groups import AnyNumber, Pairs, Set
from parlour.games.pleasures.layout import Shape, Spot, Variant, close_up, grid, leave_gaps, top_up

TENS = Variant(
    10,
    grid(3, 5),
    (Pairs(10), *(Set((rank,) * 4) for rank in (TEN, JACK, QUEEN, KING))),
    top_up,
)

ELEVENS = Variant(11, grid(3, 3), (Pairs(11), Set((JACK, QUEEN, KING))), top_up)

TWELVES = Variant(
    12,
    (*grid(2, 4, depth=6), *(Spot(4.3 + i % 2, i // 2, reserve=True) for i in range(4))),
    (Pairs(12), Set((QUEEN, KING))),
    leave_gaps,
)

THIRTEENS = Variant(
    13,
    grid(1, 3, depth=5, shape=Shape.COLUMN),
    (Set((KING,)), Pairs(13)),
    top_up,
    touching=True,
    spaces=True,
)

FOURTEENS = Variant(
    14,
    (*grid(1, 5), Spot(1.5, 1, reserve=True), Spot(2.5, 1, reserve=True)),
    (Pairs(14),),
    leave_gaps,
    spaces=True,
    deals=True,
)

FIFTEENS = Variant(
    15,
    grid(3, 4),
    (AnyNumber(15, highest=9), Set((TEN, JACK, QUEEN, KING), one_suit=True)),
    top_up,
)

SIXTEENS = Variant(16, grid(4, 5), (Pairs(16), Set((ACE, 2))), close_up, touching=True)

SEVENTEENS = Variant(
    17,
    (
        *(Spot(column, row, 3, Shape.STACK) for row in (0, 2) for column in range(5)),
        *(Spot(column, 1) for column in (1, 2, 3)),
    ),
    (Pairs(17), Set((ACE, 2, 3))),
    top_up,
)

BY_TOTAL = {
    variant.total: variant
    for variant in (TENS, ELEVENS, TWELVES, THIRTEENS, FOURTEENS, FIFTEENS, SIXTEENS, SEVENTEENS)
}
