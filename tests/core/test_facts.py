from parlour.core.facts import Fact, Motif, contrast

STRANDS = Motif("stranded", "A card stranded")
OPENS = Motif("opened", "A pile opened", is_fault=False)
ACE, TWO = Fact(STRANDS, "strands the ace"), Fact(STRANDS, "strands the two")
PILE = Fact(OPENS, "opens a pile")


def test_a_fault_of_the_worse_move_comes_before_a_merit_of_the_better():
    assert contrast([PILE], [ACE]) == ACE
    assert contrast([PILE], []) == PILE


def test_what_is_true_of_both_moves_is_no_reason():
    assert contrast([PILE, ACE], [ACE, PILE]) is None
    assert contrast([ACE], [ACE, TWO]) == TWO


def test_one_fault_in_place_of_its_like_is_no_reason():
    assert contrast([ACE], [TWO]) is None


def test_nothing_is_said_in_favour_of_the_worse_move():
    assert contrast([ACE], [PILE]) is None
