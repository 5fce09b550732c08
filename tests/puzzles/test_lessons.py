"""Every lesson has its examples, whatever the books hold, and each of them can be played."""

import re
from itertools import pairwise

import pytest

from parlour.catalog import GAMES, GLASS
from parlour.core.rules import after
from parlour.games.glass.geometry import filled_cells
from parlour.goals.search import Search
from parlour.puzzles.books import book
from parlour.puzzles.lessons import PUZZLES_IN_A_LESSON, lesson_about, puzzles_of, worked_line
from parlour.session.practice import Introduction
from parlour.session.walkthrough import Walkthrough

every_lesson = pytest.mark.parametrize(
    ("game", "lesson"),
    [
        pytest.param(game, lesson, id=f"{game.id}-{lesson.name}")
        for game in GAMES
        for lesson in game.teaching().course
    ],
)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_a_course_starts_with_the_rules_and_has_ideas_where_choices_matter(game):
    course = game.teaching().course
    names = [lesson.name for lesson in course]
    assert names[0] == "rules"
    assert len(set(names)) == len(names)
    assert len(names) >= 3 if game.has_choices else len(names) == 1
    for lesson in course:
        assert all(lesson_about(game, motif) is lesson for motif in lesson.motifs)
    ids = [puzzle.id for lesson in course for puzzle in puzzles_of(game, lesson)]
    assert len(set(ids)) == len(ids)


@every_lesson
def test_a_lesson_has_a_worked_line_with_a_caption_for_every_step(game, lesson):
    worked = worked_line(game, lesson)
    parts = Introduction(lesson, worked).topic.case.parts
    slides = Walkthrough(game.rules, worked.position, parts).slides
    assert len(slides) > 1
    assert all(slide.words.endswith((".", ".)")) for slide in slides)
    assert all(one.words != other.words for one, other in pairwise(slides))
    after(game.rules, worked.record.last_state(), worked.plan.line)
    if worked.puzzle:
        assert worked.puzzle.is_solved_by(worked.plan.line)
        assert worked.puzzle.explanation.reason.motif in lesson.motifs
        assert set(worked.puzzle.goal.lit(worked.puzzle.goal.start)) <= set(slides[0].lit)
        seeds = [each.seed for each in (worked.puzzle, *puzzles_of(game, lesson))]
        assert len(set(seeds)) == len(seeds)


@every_lesson
def test_a_lesson_has_puzzles_that_can_be_solved_in_their_par(game, lesson):
    puzzles = puzzles_of(game, lesson)
    assert len(puzzles) >= (2 if lesson.tasks else PUZZLES_IN_A_LESSON)
    for puzzle in puzzles:
        puzzle.check()
        if puzzle.par and puzzle not in book(game):
            assert not Search(puzzle.goal, 20_000).line(puzzle.goal.start, puzzle.par - 1)


@every_lesson
def test_a_demonstration_s_captions_name_only_cards_that_are_in_sight(game, lesson):
    worked = worked_line(game, lesson)
    state = worked.record.last_state()
    for step in worked.plan.steps if lesson.demonstration else ():
        picture = game.rules.picture(state)
        for rank, suit in re.findall("(10|[2-9AJQK])([♣♦♥♠])", step.caption.split("Next")[0]):
            assert rank.replace("10", "T") + "CDHS"["♣♦♥♠".index(suit)] in picture
        state = after(game.rules, state, step.moves)


def test_the_boards_of_stained_glass_grow_to_the_whole_window():
    sizes = [
        len(filled_cells(worked_line(GLASS, lesson).position))
        for lesson in GLASS.teaching().course
        if lesson.demonstration
    ]
    assert sizes == sorted(sizes)
    assert (sizes[0], sizes[-1]) == (5, 72)
