"""Look for copied work in a folder of results. Nothing here changes a result or a grade."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from autograder.errors import InputError
from autograder.files import digest as digest_of
from autograder.staff.formats.stored import Damaged, read_json
from autograder.staff.formats.tables import to_csv
from autograder.staff.gradebook.book import Row
from autograder.staff.gradebook.identity import group_key
from autograder.staff.grading.materials import reference_files
from autograder.staff.record.contents import Contents
from autograder.staff.record.database import TermRecord
from autograder.staff.record.facts import Run
from autograder.staff.record.stored import evidence_of, files_of, result_of
from autograder.staff.reports.similar import SHOWN, similar_page, weak_pairs
from autograder.staff.similarity.baseline import Baseline
from autograder.staff.similarity.matching import compare_files
from autograder.staff.similarity.models import REFERENCE, Compared, Comparison, Pair, SimilarityRun
from autograder.staff.similarity.ranking import Sample, rank, wrong_answers
from autograder.staff.upgrade.old_files import OldFolder, is_old_results_folder
from autograder.trusted.course.samples import solutions_in
from autograder.trusted.intake.target import Target
from autograder.trusted.results.evidence import Evidence
from autograder.trusted.results.result import Result
from autograder.writing import OWN_FOLDER, Writer

from .arguments import PathLike, Paths, Progress, path_list, silent
from .file_errors import reports_file_errors
from .opening import Opened, select_one
from .results_folders import require_graded
from .term import Results, Term

_NO_CODE = (
    "Version 0.1 did not keep the students' code with the results. Run the same `grade` once more to add it."
)
_RUN = f"{OWN_FOLDER}/similar-pairs.json"
_TABLE = "similar.csv"
_PAGE = "similar.html"
_OUTSIDE = "outside"  # the team of the reference and of earlier terms, which are compared only with this term


Files = dict[str, bytes]


@dataclass
class _Work:
    """A submission to compare, under the name that the report gives it."""

    name: str
    folder: Path
    result: Callable[[], Result]
    evidence: Callable[[], Evidence | None]
    team: str = ""
    rows: list[Row] = field(default_factory=list)  # everyone whose grade it gives; none in an earlier term


@dataclass(frozen=True)
class Check:
    path: Path
    pairs: list[Pair]
    compared: int
    remarks: list[str]
    weak: str  # says how many pairs are no evidence, if any are


class _CodeFinder:
    """Finds files by their digest, in this term's record or in an earlier term's folder."""

    def __init__(self, record: TermRecord) -> None:
        self._readers: dict[Path | None, Callable[[str], Files | None]] = {None: partial(files_of, record)}

    def __call__(self, place: Compared) -> Files | None:
        if (folder := place.folder) and folder not in self._readers:
            if is_old_results_folder(folder):
                self._readers[folder] = OldFolder(folder).files
            else:
                self._readers[folder] = partial(files_of, select_one(folder, None)[0].record)
        return self._readers[folder](place.digest)


def similar(results: PathLike | int, earlier: Paths = (), course: PathLike | None = None) -> list[Pair]:
    """Write `similar.csv` and `similar.html` for a week or a results folder. Gives the pairs, the most similar first.

    Pairs whose `note` says that the code is too short or too usual to be evidence come last.
    `earlier` names the results of the same week in earlier terms.
    """
    return check_similarity(results, earlier, course).pairs


@reports_file_errors
def check_similarity(
    results: PathLike | int, earlier: Paths = (), course: PathLike | None = None, progress: Progress = silent
) -> Check:
    term, opened = select_one(results, course)
    require_graded(term, opened, with_todays_tests=False)
    out = opened.path
    week = term.results(*opened)
    about = week.cases.about
    code = _CodeFinder(term.record)
    baseline = _baseline(term, opened)
    works = _counting(term, week) + _earlier(out, term.packages[about.name], path_list(earlier))
    with Writer(out, "similar", private=True, wait=False) as writer:
        writer.check([_TABLE, _PAGE])
        run, samples, lost = _read_samples(works, code, baseline, partial(progress, about.name))
        remarks = _remarks(lost, {place.folder or out for place in run.work.values()})
        reference = Sample(
            REFERENCE, baseline.hashes(baseline.reference), digest_of(baseline.reference), _OUTSIDE
        )
        run.pairs = rank([*samples, reference], baseline)
        shown = [(pair, _compare(code, run, pair.a, pair.b, baseline)) for pair in run.pairs[:SHOWN]]
        page = similar_page(about, run.pairs, shown, _labels(works), len(samples), remarks)
        writer.write({_TABLE: _table(run.pairs), _PAGE: page})
        writer.replace(out / _RUN, run.model_dump_json().encode())
    return Check(out, run.pairs, len(samples), remarks, weak_pairs(run.pairs))


def _read_samples(
    works: list[_Work], code: _CodeFinder, baseline: Baseline, advance: Callable[[int, int], None]
) -> tuple[SimilarityRun, list[Sample], list[_Work]]:
    """Gives a run that has no pairs yet, the samples to rank, and the submissions whose code was not kept."""
    run = SimilarityRun(work={}, pairs=[])
    samples, lost = [], []
    for done, work in enumerate(works, 1):
        result = work.result()
        if digest := _digest(result):
            place = Compared(digest=digest, folder=None if work.rows else work.folder)
            if files := code(place):
                evidence = work.evidence() if result.score != result.max_score else None
                wrong = wrong_answers(evidence) if evidence else {}
                samples.append(Sample(work.name, baseline.hashes(files), digest, work.team, wrong))
                run.work |= dict.fromkeys([work.name, *(row.student for row in work.rows)], place)
            else:
                lost.append(work)
        advance(done, len(works))
    return run, samples, lost


def _labels(works: list[_Work]) -> dict[str, str]:
    labels = {work.name: ", ".join(row.label for row in work.rows) or work.name for work in works}
    return labels | {REFERENCE: "The reference solution"}


def _table(pairs: list[Pair]) -> str:
    lines = [(pair.a, pair.b, f"{pair.similarity:.3f}", pair.note) for pair in pairs]
    return to_csv([("a", "b", "similarity", "note"), *lines])


@reports_file_errors
def stored_pairs(results: PathLike) -> list[Pair] | None:
    """The pairs of the last run of `similar` on this folder. None if there has been no run."""
    run = _last_run(Path(results))
    return run.pairs if run else None


@reports_file_errors
def compare(results: PathLike, a: str, b: str, course: PathLike | None = None) -> Comparison:
    """Two students' files with the lines that match. These are the files that `similar` last compared, if it has.

    `(reference solution)` names the reference as it is today.
    """
    term, opened = select_one(results, course)
    run = _last_run(opened.path) or SimilarityRun(work={}, pairs=[])
    if not_in_run := {a, b} - {REFERENCE, *run.work}:
        for work in _counting(term, term.results(*opened)):
            for name in not_in_run & {row.student for row in work.rows}:
                if digest := _digest(work.result()):
                    run.work.setdefault(name, Compared(digest=digest))
    return _compare(_CodeFinder(term.record), run, a, b, _baseline(term, opened))


def _compare(code: _CodeFinder, run: SimilarityRun, a: str, b: str, baseline: Baseline) -> Comparison:
    def files(name: str) -> Files:
        if name == REFERENCE:
            return dict(baseline.reference)
        if not (place := run.work.get(name)):
            raise InputError(f"These results hold no code from {name!r}.")
        if not (content := code(place)):
            raise InputError(f"The code of {name} is not there. {_NO_CODE}")
        return content

    return compare_files(a, files(a), b, files(b), baseline)


def _digest(result: Result) -> str | None:
    return result.produced_by.submission if result.produced_by else None


def _last_run(out: Path) -> SimilarityRun | None:
    try:
        return read_json(out / _RUN, SimilarityRun)
    except FileNotFoundError:
        return None
    except Damaged:
        raise InputError(f"{out / _RUN} is damaged. Run `autograder similar` again.") from None


def _baseline(term: Term, opened: Opened) -> Baseline:
    week = term.course.week(term.names[opened.folder.week])
    stub, *earlier = Target.of(week).stubs
    return Baseline(stub, reference_files(week), solutions_in(week, "variants").values(), earlier)


def _recorded(name: str, folder: Path, record: TermRecord, run: Run, team: str) -> _Work:
    return _Work(name, folder, partial(result_of, record, run), partial(evidence_of, record, run), team)


def _counting(term: Term, week: Results) -> list[_Work]:
    """For each student or group, the version that gives their grade."""
    works: dict[str, _Work] = {}
    for row in term.grades([week]).book(week).rows:
        if row.work and row.work.run and not week.submissions[row.work.id].withdrawn:
            group = group_key(row.person.group)
            team = f"group {group}" if group else ""
            work = _recorded(row.student, week.path, term.record, row.work.run, team)
            works.setdefault(row.work.id, work).rows.append(row)
    return list(works.values())


def _earlier(out: Path, package: str, folders: list[Path]) -> list[_Work]:
    paths = list(dict.fromkeys(path.resolve() for path in folders))
    works = []
    # Two terms may each have a folder called week3, so a name has as many parts as it needs to differ.
    depth = 1
    while len({path.parts[-depth:] for path in paths}) < len(paths):
        depth += 1
    for path in paths:
        if path == out:
            raise InputError(
                f"{path} is the folder that is being checked. Give --earlier another term's results."
            )
        week, earlier_package, earlier_works = _all_work(path, Path(*path.parts[-depth:]).as_posix())
        if earlier_package != package:
            raise InputError(f"{path} holds the results of {week}, which is another assignment.")
        works += earlier_works
    return works


def _all_work(path: Path, label: str) -> tuple[str, str, list[_Work]]:
    """The folder's week, its package, and everyone's latest work, since that term's roster may be gone."""
    if is_old_results_folder(path):  # it is not imported, because it is not this term's
        old = OldFolder(path)
        works = [
            _Work(f"{label}/{name}", path, result.model_copy, partial(old.evidence, name, result), _OUTSIDE)
            for name, _, result in old.results()
        ]
        return old.about.name, old.about.weeks.get(old.about.name, ""), works
    term, opened = select_one(path, None)
    runs = sorted(Contents(term.record, opened.folder).runs.values(), key=lambda run: run.id)
    latest = {run.name: run for run in runs}
    week = term.names[opened.folder.week]
    works = [
        _recorded(f"{label}/{name}", path, term.record, run, _OUTSIDE) for name, run in sorted(latest.items())
    ]
    return week, term.packages[week], works


def _remarks(lost: list[_Work], with_code: set[Path]) -> list[str]:
    """Name those whose code was not kept. Stop if that is everyone in a folder."""
    remarks = []
    for folder in dict.fromkeys(work.folder for work in lost):
        if folder not in with_code:
            raise InputError(f"{folder} holds no code to compare. {_NO_CODE}")
        names = ", ".join(work.name for work in lost if work.folder == folder)
        remarks.append(f"Not compared, because their code was not kept: {names}. Grade their work again.")
    return remarks
