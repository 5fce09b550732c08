"""A deal that takes several lines is refused at the line that holds the fault."""

import json

import pytest

from parlour.core.errors import NotationError
from parlour.play.deal_list import DealList
from parlour.play.record_text import read_record
from tests.play.test_layouts import JSON, PATIENCE, PYSOL, TYPED

MID_GAME = """Foundations: 2H
Stock: {stock}
Pile 1: KS
Pile 2: ?? 9D
Pile 3: ?? ?? 8C
Pile 4: ?? ?? ?? 5S 4D
Pile 5: ?? ?? ?? ?? JC
Pile 6: ?? ?? ?? ?? ?? 7H
Pile 7: ?? ?? ?? ?? ?? ?? 3C
""".format(stock=" ".join(["??"] * 21))
POKER = "Game: poker\nDeal: Grid: AS -- -- -- --\n" + "/ -- -- -- -- --\n" * 4 + "Card: "
GLASS = "Game: glass\nDeal: " + "RYB......RYB\n" * 4
DOUBLELINK = "Game: doublelink\nDeal: Meanies: a16=R\n"


def refusal(text):
    with pytest.raises(NotationError) as raised:
        read_record(text, "text")
    return str(raised.value)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (TYPED.replace("9C", "QD"), 5, "duplicate card: QD is in the deal twice (see also line 2)"),
        (TYPED.replace("9C", "10♦"), 5, "duplicate card: TD"),
        (TYPED.replace("9C", "3h"), 5, "duplicate card: 3H"),
        (TYPED.replace("9C", "9X"), 5, "'9X' is not a card"),
        (PYSOL.replace("<9C>", "<QS>"), 6, "duplicate card: QS"),
        ("My game\n\n" + TYPED.replace("\n", "\n# QD\n\n").replace("9C", "QD"), 15, "duplicate"),
        ("Game: patience\nDeal:\n" + TYPED.replace("9C", "QD"), 7, "duplicate card: QD"),
        (MID_GAME.replace("JC", "9D"), 7, "duplicate card: 9D is in pile 2 and in pile 5"),
        (MID_GAME.replace("JC", "AH"), 7, "duplicate card: AH is in the foundations"),
        (MID_GAME.replace("4D", "4C"), 6, "the run in pile 4 is out of order"),
        (MID_GAME + "Idle passes: many", 10, "'MANY' is not a whole number"),
        (POKER + "AS", 7, "duplicate card: AS"),
        (POKER + "KS\nCard: QS", 8, "a second Card label"),
        (GLASS + "RYB..X...RYB\nRYB......RYB", 6, "'X' is not a colour"),
        (DOUBLELINK + "Links: a16=Y\nPieces: RY BB", 3, "a16 is given twice"),
        (DOUBLELINK + "Links: z16=Y\nPieces: RY BB", 3, "'Z16' is not a cell"),
        (DOUBLELINK + "Links: b16=Y\nPieces: RY BX", 4, "'BX' is not a piece"),
        (MID_GAME.replace("?? 3C", "3C"), 1, "too few cards"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else None,
)
def test_a_record_names_the_line(text, line, cause):
    assert refusal(text).startswith(f"text, line {line}: {cause}")


def test_json_may_give_the_second_card_a_number_for_its_rank():
    table = json.loads(JSON)
    table["tableau piles"][4][0] = "12S"
    text = json.dumps(table, indent=1)
    first, second = sorted(
        text.upper().count("\n", 0, text.upper().index(n)) + 1 for n in ("QS", "12S")
    )
    assert refusal(text).startswith(f"text, line {second}: duplicate card: QS")
    assert refusal(text).endswith(f"(see also line {first})")


def test_a_file_of_deals_names_the_line_within_the_bad_deal():
    with pytest.raises(NotationError, match=r"list, line 14: duplicate card: QD .*also line 11"):
        DealList(f"{TYPED}\n{TYPED.replace('9C', 'QD')}\n{TYPED}", "list", PATIENCE, {})
