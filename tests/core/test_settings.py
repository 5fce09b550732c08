import pytest

from parlour.catalog import find_game
from parlour.core.errors import NotationError
from parlour.core.rules import settle_options
from parlour.core.settings import Choice, Number, Preferences, Toggle

PATIENCE = find_game("patience").rules


@pytest.mark.parametrize(
    ("setting", "good", "bad"),
    [
        (Toggle("key", "", False), True, 1),
        (Number("key", "", 0, range(3)), 2, 3),
        (Number("key", "", 0, range(3)), 1, True),
        (Choice("key", "", "a", {"a": "", "b": ""}), "b", ["b"]),
    ],
)
def test_an_unusable_value_reads_as_the_default(setting, good, bad):
    assert Preferences()[setting] == Preferences({"key": bad})[setting] == setting.default
    assert Preferences().with_value(setting, good)[setting] == good


def test_options_are_settled_with_their_defaults():
    assert settle_options(PATIENCE, {"Worry-Back": "YES"}) == {"draw": "3", "worry-back": "yes"}


@pytest.mark.parametrize(
    ("given", "cause"), [({"draw": "2"}, "choose from 3, 1"), ({"deck": "2"}, "unknown option")]
)
def test_a_bad_option_is_refused(given, cause):
    with pytest.raises(NotationError, match=cause):
        settle_options(PATIENCE, given)
