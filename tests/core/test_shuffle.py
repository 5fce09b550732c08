from collections import Counter

import pytest

from parlour.core.errors import NotationError
from parlour.core.shuffle import Shuffler, read_deal_number


def test_the_generator_is_splitmix64():
    shuffler = Shuffler(1234567)
    words = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [shuffler.next_word() for _word in words] == words


def test_streams_of_one_number_differ():
    assert len({Shuffler(7, stream).next_word() for stream in range(100)}) == 100


def test_every_order_is_equally_likely():
    orders = Counter(tuple(Shuffler(number).shuffled("abc")) for number in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


@pytest.mark.parametrize(("text", "number"), [("1", 1), (" 007 ", 7), ("4294967295", 2**32 - 1)])
def test_deal_numbers_are_read(text, number):
    assert read_deal_number(text) == number


@pytest.mark.parametrize("text", ["0", "-1", "4294967296", "1.5", "1_0", "", "9" * 5000])
def test_other_numbers_are_refused(text):
    with pytest.raises(NotationError, match="not a deal number from 1 to 4294967295"):
        read_deal_number(text)
