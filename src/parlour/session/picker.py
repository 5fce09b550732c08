"""A question that is answered by choosing a card, a pane or a piece, or by typing its name."""

from collections.abc import Callable, Sequence

from parlour.core.cards import DECK, RANK_LETTERS, rank_index
from parlour.core.editor import UNKNOWN, Offer
from parlour.core.i18n import _
from parlour.session.signal import Signal

CARDS = {str(card): card for card in DECK}


def keys_of(offer: Offer) -> str:
    return offer.keys or ("?" if offer.value == UNKNOWN else offer.value)


class Picker:
    def __init__(
        self,
        question: str,
        offers: Sequence[Offer],
        take: Callable[[str], object],
        refusal: str = _("{card} is already placed"),
    ) -> None:
        """`take` is given the value of the offer that is chosen."""
        self.changed = Signal[[]]()
        self.question = question
        self.offers = {keys_of(offer): offer for offer in offers}
        """Each offer is under the keys that are typed for it."""
        self.has_cards = not CARDS.keys().isdisjoint(self.offers)
        self.typed = ""
        self.complaint = ""
        self._take, self._refusal = take, refusal

    @property
    def echo(self) -> str:
        """Returns what has been typed so far."""
        is_rank = self.has_cards and self.typed and self.typed in RANK_LETTERS
        shown = rank_index(RANK_LETTERS.index(self.typed) + 1) if is_rank else self.typed
        return shown and f"{shown}…"

    @property
    def instructions(self) -> str:
        """Tells someone who cannot see the offers how to choose one."""
        if not self.offers:
            return _("Nothing that is left can go here. Select another place to add more.")
        others = (
            f"{keys}: {each.name}." for keys, each in self.offers.items() if keys not in CARDS
        )
        return " ".join([*[_("Type its rank and then its suit.")] * self.has_cards, *others])

    def choose(self, keys: str) -> None:
        self.typed = self.complaint = ""
        self._take(self.offers[keys].value)

    def type(self, letter: str) -> bool:
        """Says whether the letter meant anything. A later rank replaces an earlier one."""
        letter = "T" if self.has_cards and letter in ("1", "0") else letter.upper()
        known = self.offers.keys() | (CARDS.keys() if self.has_cards else set())
        tries = (self.typed + letter, letter) if letter else ()
        text = next((text for text in tries if any(each.startswith(text) for each in known)), "")
        if text in self.offers:
            self.choose(text)
        elif text in CARDS:
            self._show("", self._refusal.format(card=CARDS[text].label))
        elif text:
            self._show(text)
        return bool(text)

    def erase(self) -> bool:
        """Forgets what has been typed, and says whether there was anything."""
        typed = self.typed
        self._show("")
        return bool(typed)

    def _show(self, typed: str, complaint: str = "") -> None:
        self.typed, self.complaint = typed, complaint
        self.changed.emit()
