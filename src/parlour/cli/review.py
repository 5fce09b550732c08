"""`parlour review`"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from parlour.analysis.commentary import Commentary
from parlour.analysis.engines import Engines
from parlour.analysis.findings import Line, Review
from parlour.analysis.review import review as review_record
from parlour.analysis.verdicts import Verdicts
from parlour.cli.common import notation, print_json, print_line
from parlour.cli.searching import interruptibly, warm_up
from parlour.core.i18n import _
from parlour.core.rules import MoveT, StateT
from parlour.play.files import load
from parlour.play.history import History
from parlour.play.record import Record
from parlour.search.budget import Budget

T = TypeVar("T")


def review(file: Path, *, as_json: bool) -> None:
    record = load(file)
    findings = _work_out(record, show_progress=sys.stderr.isatty() and not as_json)
    commentary = Commentary(History(record), findings, lambda _state, move: str(move))
    if as_json:
        _print_as_json(record, findings, commentary)
    else:
        _print_as_text(findings, commentary)


def _work_out(record: Record[StateT, MoveT], *, show_progress: bool) -> Review[MoveT]:
    from rich.console import Console
    from rich.progress import Progress

    engines = Engines(record.game, _run_interruptibly)
    warm_up(engines.warm)
    with Progress(console=Console(stderr=True), transient=True, disable=not show_progress) as bar:
        task = bar.add_task(_("Reviewing"), total=1)
        return review_record(
            record, Verdicts(engines), lambda share: bar.update(task, completed=share)
        )


def _run_interruptibly(search: Callable[[Budget], T], new_budget: Callable[[], Budget]) -> T:
    budget = new_budget()
    return interruptibly(lambda: search(budget), budget)


def _print_as_json(
    record: Record[StateT, MoveT], findings: Review[MoveT], commentary: Commentary[StateT, MoveT]
) -> None:
    def written(move: object) -> str | None:
        return None if move is None else str(move)

    def line(line: Line[MoveT] | None) -> dict[str, object] | None:
        return {"after": line.start, "moves": notation(line.moves)} if line else None

    print_json(
        turning_point=findings.turning_point,
        better=written(findings.better),
        moves=[
            {
                "move": str(move),
                "grade": remark.judgement,
                "better": written(remark.better),
                "cost": None if remark.cost is None else round(remark.cost, 2),
            }
            for move, remark in zip(record.moves, findings.remarks, strict=True)
        ],
        summary=commentary.headline().title,
        score=findings.scores[-1],
        verdicts=findings.verdicts,
        foresight=findings.foresight,
        winning_line=line(findings.winning_line),
        coach_line=line(findings.coach_line),
        coach_score=findings.coach_scores[-1] if findings.coach_scores else None,
    )


def _print_as_text(findings: Review[MoveT], commentary: Commentary[StateT, MoveT]) -> None:
    numbers = range(1, len(findings.remarks) + 1)
    width = max((len(commentary.played(number)) for number in numbers), default=0)
    for number in numbers:
        move, grade = commentary.played(number), commentary.grade(number)
        print_line(
            f"{number:>4}  {move:<{width}}  {grade}. {commentary.better(number)}".rstrip(" ")
        )
    title, detail, _position = commentary.headline()
    if numbers:
        print_line()
    print_line(f"{title}.\n{detail}")
    if findings.turning_point:
        print_line(commentary.better(findings.turning_point))
    if line := findings.winning_line:
        heading = _("A winning line from move {number}:").format(number=line.start + 1)
        print_line(f"\n{heading} {' '.join(notation(line.moves))}")
    if line := findings.coach_line:
        print_line(
            "\n" + _("The coach’s game: {moves}").format(moves=" ".join(notation(line.moves)))
        )
