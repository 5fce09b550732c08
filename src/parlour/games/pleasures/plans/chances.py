"""Differences in what can follow two courses: the discards in sight, and the cards that help."""

from collections import Counter, defaultdict
from itertools import chain

from parlour.core.cards import Card, Cards
from parlour.core.i18n import _, ngettext
from parlour.games.pleasures import facts
from parlour.games.pleasures.groups import Set
from parlour.games.pleasures.layout import Shape
from parlour.games.pleasures.plans.course import Course, Prospect, Run, company, outs, until
from parlour.games.pleasures.plans.difference import Difference
from parlour.games.pleasures.plans.pairs import is_parted, joining
from parlour.games.pleasures.sight import discards_in_sight, partners_of, unseen_cards
from parlour.games.pleasures.state import State
from parlour.games.pleasures.wording import (
    any_like,
    counted,
    either,
    labels,
    listed,
    name_of,
    of_rank,
    written_sum,
)

SHORT_RUN = 2
"""A sentence names no more discards than this."""
_AMPLE_STOCK = 10
"""With fewer cards to come, which they are matters more than where they arrive."""

_Meetings = dict[tuple[int, int], set[Card]]
"""This maps each new card to the cards that it has touched."""


def longer_run(better: Course, other: Course) -> Difference | None:
    """Compares how many discards can be made in a row, whatever cards come."""
    if not (better.prospect and other.prospect):
        return None
    more = next(iter(better.prospect.longest.values()))
    ours = (*better.turn_discards, *more)
    # The most alike of the other's runs leaves the fewest differences for the player to follow.
    fewer = max(other.prospect.longest.values(), key=lambda run: len({*run} & {*ours}))
    theirs = (*other.turn_discards, *fewer)
    if len(ours) <= len(theirs) or not ours[bool(better.taken) :]:
        return None
    reached = {card for discard in theirs for card in discard.cards}
    possible = other.prospect.discards
    # The first discard that the other course misses is the cause, and any later one its result.
    # To clear a card's twin in its place is not to miss it.
    extra = Counter(card.rank for each in ours for card in each.cards)
    extra.subtract(card.rank for card in reached)
    missed = {card for each in ours for card in each.cards if extra[card.rank] > 0} - reached
    key = max(ours, key=lambda each: (not missed.isdisjoint(each.cards), each not in possible))
    kept = [card for card in key.cards if card not in other.taken]
    lines = (*better.turn, *more), (*other.turn, *fewer)
    pair: Cards = ()
    motif, loss = facts.RUN_IN_SIGHT, _("{other} misses {pair}.")
    gain = _("{better} lets {pair} go too, for {count}.")
    if key == better.move:
        gain = _("{better} clears them, for {count}.")
        if other.move in ours:
            gain = _("{better} first still leaves {played} to follow, for {count}.")
    if key in possible:
        loss = _("{other} leaves {pair} only at the cost of another discard.")
    elif 0 < len(kept) < len(key.cards):
        motif, loss = facts.PARTNER_TAKEN, _("{other} takes the partner that {kept} needs.")
        if key == better.move and more:
            gain = _("{better} still leaves {next} to follow, for {count}.")
    elif better.variant.touching and len(kept) == 2:
        pair, motif, loss = key.cards, facts.PAIR_JOINED, _("{other} leaves {cards} apart.")
        if is_parted(other, pair):
            motif, loss = facts.PAIR_PARTED, _("{other} pulls {cards} apart.")
        if key != better.move:
            gain = _("{joining} That makes {{count}}.").format(
                joining=joining(better, lines[0], pair)
            )
    left = [card for card in key.cards if card not in reached]
    upshot = _("That makes only {fewer} against the better plan’s {number}.")
    if left:
        upshot = _(
            "With {left} still on the table, that makes only {fewer} against the better plan’s "
            "{number}."
        )
    names = {
        "pair": written_sum(key.cards),
        "cards": labels(key.cards),
        "kept": labels(kept or key.cards),
        "left": labels(left or key.cards),
        "played": name_of(other.move),
        "next": written_sum(ours[-1].cards),
        "count": _("{more} against {fewer}").format(more=_sure(len(ours)), fewer=len(theirs)),
        "more": _sure(len(ours)),
        "fewer": _sure(len(theirs)),
        "number": len(ours),
    }
    return Difference(motif, loss, gain, _("That makes {more}."), upshot, names, lines, pair)


def _sure(count: int) -> str:
    return ngettext("{count} discard", "{count} discards in a row", count).format(count=count)


def king_spent(better: Course, other: Course) -> Difference | None:
    """A card that goes alone needs no neighbour, so it is a discard that cannot be lost."""
    if len(other.taken) != 1 or len(better.taken) < 2 or not better.shown:
        return None
    return Difference(
        facts.KING_SPENT,
        _("{other} spends a discard that can be made at any time."),
        _("{better} saves {king} for when you need its column to drop."),
        _("{king} can still go whenever its going would make a pair touch."),
        _("{king} is spent, where the better plan can still choose its moment."),
        {"king": other.taken[0].label},
    )


def chosen_early(better: Course, other: Course) -> Difference | None:
    """Finds a suit of high cards, which can go in no other way, passed over for a real choice."""
    if not (better.shown and _is_suit(better)) or _is_suit(other):
        return None
    if other.move not in discards_in_sight(better.rules, better.end):
        return None
    return Difference(
        facts.CHOSEN_EARLY,
        _("{other} spends low cards before you have to."),
        _("{better} spends none, and shows {new} that may make a better sum with them."),
        _("{cards} can still go, but now you see {new} before you choose a sum."),
        _("The suit can still go, but only the better plan keeps low cards for what it draws."),
        {"cards": name_of(other.move), "new": counted(better.shown, are_new=True)},
    )


def _is_suit(course: Course) -> bool:
    kinds = [
        kind for kind in course.variant.groups if course.taken and kind.could_hold(course.taken)
    ]
    return bool(kinds) and all(isinstance(kind, Set) and kind.one_suit for kind in kinds)


def _prospects(better: Course, other: Course) -> tuple[Prospect, Prospect] | None:
    """Returns both prospects, if cards must touch and new ones are coming."""
    if better.variant.touching and better.shown and better.prospect and other.prospect:
        return better.prospect, other.prospect
    return None


def far_card_left(better: Course, other: Course) -> Difference | None:
    """Finds twins of which the better course leaves the one nearer to where new cards arrive."""
    if len(better.start.deck) < _AMPLE_STOCK or not (prospects := _prospects(better, other)):
        return None
    (ours, our_run), (theirs, their_run) = (_best_end(better, each) for each in prospects)
    if _worth(better, ours) <= _worth(better, theirs):
        return None
    twins = [
        (far, near)
        for far in sorted({*ours.discarded} - {*theirs.discarded})
        for near in sorted({*theirs.discarded} - {*ours.discarded})
        if far.rank == near.rank and _distance(better, far) > _distance(better, near)
        if not partners_of(better.variant, far).isdisjoint(unseen_cards(better.start))
    ]
    if not twins:
        return None
    far, near = max(twins, key=lambda pair: _distance(better, pair[0]) - _distance(better, pair[1]))
    # Plans of unlike length would suggest that one of them clears more.
    length = max(len(until(our_run, far)), len(until(their_run, near)))
    gain = _("{better} lets {far} go later, and leaves {near}, nearer to where new cards arrive.")
    if far in better.taken:
        gain = _("{better} clears it, and leaves {near}, nearer to where new cards arrive.")
    return Difference(
        facts.FAR_CARD_LEFT,
        _("{other} leaves {far} behind, where few new cards will touch it."),
        gain,
        _("{near} stays instead of {far}. It is nearer to where new cards arrive."),
        _("{far} stays, and is less likely to meet a partner than the better plan’s {near}."),
        {"far": far.label, "near": near.label},
        ((*better.turn, *our_run[:length]), (*other.turn, *their_run[:length])),
    )


def _distance(course: Course, card: Card) -> int:
    """New cards arrive at the top of a column, or in a grid's last row."""
    piles = zip(course.variant.spots, course.start.piles, strict=True)
    spot, pile = next((spot, pile) for spot, pile in piles if card in pile)
    if spot.shape is Shape.COLUMN:
        return spot.depth - 1 - pile.index(card)
    return int(course.variant.spots[-1].row - spot.row)


def _worth(course: Course, end: State) -> tuple[int, int, int]:
    """Rates a run's end by the cards gone, the cards that would help, and how far the gone lay."""
    gone = end.discarded[len(course.start.discarded) :]
    distance = sum(_distance(course, card) for card in gone)
    return len(gone), sum(map(len, outs(course.rules, end))), distance


def _best_end(course: Course, prospect: Prospect) -> tuple[State, Run]:
    return max(prospect.longest.items(), key=lambda each: _worth(course, each[0]))


def outs_after_the_run(better: Course, other: Course) -> Difference | None:
    """Counts the unseen cards that would help, once the discards in sight have all been made."""
    if not (prospects := _prospects(better, other)):
        return None
    ours, theirs = (_best_end(better, each) for each in prospects)
    if _worth(better, ours[0])[:2] <= _worth(better, theirs[0])[:2]:
        return None
    return _more_outs(better, other, ours, theirs)


def outs_at_once(better: Course, other: Course) -> Difference | None:
    """Counts the unseen cards that would make a discard as they arrive."""
    if better.variant.deals or not better.shown >= other.shown > 0:
        return None
    return _more_outs(better, other, (better.end, ()), (other.end, ()))


def _more_outs(
    better: Course, other: Course, ours: tuple[State, Run], theirs: tuple[State, Run]
) -> Difference | None:
    """Compares the positions that two runs reach, and names the cards that make the difference."""
    (our_end, our_run), (their_end, their_run) = ours, theirs
    rules, unseen = better.rules, unseen_cards(better.start)
    more, fewer = (set[Card]().union(*outs(rules, end)) for end in (our_end, their_end))
    if len(more) <= len(fewer):
        return None
    gained = more - fewer
    beside = set[Card]().union(*company(rules, our_end).values())
    waiting = [card for card in beside if partners_of(better.variant, card) & gained]
    share = _("only {count} of the {unseen} unseen cards") if fewer else _("no unseen card")
    names = {
        "share": share.format(count=len(fewer), unseen=len(unseen)),
        "more": len(more),
        "unseen": len(unseen),
        "gained": any_like(gained),
        "wanted": any_like(more),
        "waiting": labels(waiting) if waiting else "",
    }
    loss = _("After {other}, {share} would make a discard on arriving.")
    if their_run:
        loss = _("After {other} and the discards in sight, {share} would make another.")
    gain = _("{better} makes it {more} cards, since {gained} would do.")
    outlook = _(
        "A new card makes a discard if it is {wanted}: {more} of the {unseen} unseen cards."
    )
    upshot = _("Here {gained} is no help: {share} would do, against {more} in the better plan.")
    if waiting and better.variant.touching:
        gain = _("{better} makes it {more} cards, by putting {waiting} beside a new one.")
        outlook = _(
            "With {waiting} beside a new card, {gained} would pair. In all, {more} of the "
            "{unseen} unseen cards would help."
        )
        if not fewer:
            gain = _("{better} puts {waiting} beside a new card, and {gained} is still to come.")
            outlook = _(
                "With {waiting} beside a new card, {gained} would pair at once, before the cards "
                "move apart. So {more} of the {unseen} unseen cards would help."
            )
        if {*waiting}.isdisjoint(their_end.discarded):
            names["shunned"] = either(sorted(waiting, reverse=True))
            upshot = _(
                "No new card touches {shunned}, so {gained} would arrive out of reach. Here "
                "{share} would help, against {more} in the better plan."
            )
    return Difference(
        facts.FEW_CHANCES,
        loss,
        gain,
        outlook,
        upshot,
        names,
        ((*better.turn, *our_run), (*other.turn, *their_run)),
    )


def more_meetings(better: Course, other: Course, longest: int | None = None) -> Difference | None:
    """Finds a card that more new cards pass by, while the discards in sight move them along.

    No more than the `longest` discards may be needed to show it.
    """
    if not (prospects := _prospects(better, other)):
        return None
    variant, unseen = better.variant, {*unseen_cards(better.start)}
    our_runs, their_runs = (_meetings(better, each) for each in prospects)
    ours, theirs = _merged(our_runs), _merged(their_runs)
    going = {card for each in prospects for card in _best_end(better, each)[0].discarded}

    def helpful(*cards: Card) -> set[Card]:
        return unseen.intersection(chain(*(partners_of(variant, card) for card in cards)))

    def chances(meetings: list[set[Card]]) -> int:
        """A card that no sure discard takes counts twice, since it needs a new partner."""
        return sum(len(helpful(*met)) + len(helpful(*met.difference(going))) for met in meetings)

    def passing(card: Card, runs: dict[Run, _Meetings], length: int = 0) -> tuple[int, Run]:
        """Returns the most new cards that a run brings beside the card, and one such run.

        Its length is as near to `length` as can be.
        """
        counts = ((sum(card in met for met in each.values()), run) for run, each in runs.items())
        return max(counts, key=lambda each: (each[0], -abs(len(each[1]) - length)))

    # A card that the other course can clear for sure does not need a new partner there.
    cleared = {*other.taken}.union(*(each.cards for each in prospects[1].discards))
    gains = {
        card: (passing(card, our_runs)[0] - passing(card, their_runs)[0]) * len(helpful(card))
        for card in sorted(set[Card]().union(*ours).difference(cleared))
    }
    gainers = [card for card, gain in gains.items() if gain > 0]
    if not gainers or chances(ours) <= chances(theirs):
        return None
    card = max(gainers, key=lambda each: (each not in going, gains[each]))
    more, our_run = passing(card, our_runs)
    if longest is not None and len(our_run) > longest:
        return None
    # Plans of unlike length would suggest that the longer one owes its chances to its length.
    fewer, their_run = passing(card, their_runs, len(our_run))
    loss = _("{card} needs {kind}, but after {other} no discard in sight brings a new card to it.")
    upshot = _(
        "However you go on, no new card is sure to come beside {card}. The better plan gives it "
        "{chances} to find {kind}."
    )
    if fewer:
        loss = _("{card} needs {kind}, but after {other} only {fewer} will come beside it.")
        upshot = _(
            "However you go on, {card} is sure to meet only {fewer}. The better plan "
            "gives it {chances} to find {kind}."
        )
    gain = _("{better} brings {more} beside it, with {partners} still to come.")
    if our_run:
        gain = _("{better}, then {sequel}, brings {more} beside it, with {partners} to come.")
    return Difference(
        facts.FEW_CHANCES,
        loss,
        gain,
        _(
            "This plan has brought {more} beside {card}, which can go if it meets {kind}. Each new "
            "card that passes a waiting card is a chance to clear it."
        ),
        upshot,
        {
            "card": card.label,
            "kind": any_like(helpful(card)),
            "partners": of_rank(helpful(card)),
            "sequel": _told_briefly(our_run),
            "chances": ngettext("{count} chance", "{count} chances", more).format(count=more),
            "more": counted(more, are_new=True),
            "fewer": counted(fewer, are_new=True),
        },
        ((*better.turn, *our_run), (*other.turn, *their_run)),
    )


def _told_briefly(run: Run) -> str:
    if 0 < len(run) <= SHORT_RUN:
        return listed(written_sum(each.cards) for each in run)
    return _("{count} more discards").format(count=len(run))


def _meetings(course: Course, prospect: Prospect) -> dict[Run, _Meetings]:
    """Gathers what the new cards touch in the course of each run, with shorter runs first."""
    found: dict[Run, _Meetings] = {}
    for state, run in prospect.runs.items():
        earlier = found.get(run[:-1], {})
        found[run] = {
            new_card: {*others, *earlier.get(new_card, ())}
            for new_card, others in company(course.rules, state).items()
        }
    return found


def _merged(runs: dict[Run, _Meetings]) -> list[set[Card]]:
    met = defaultdict(set)
    for meetings in runs.values():
        for new_card, others in meetings.items():
            met[new_card].update(others)
    return list(met.values())
