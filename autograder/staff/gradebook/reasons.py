"""The reasons behind a grade as data, and their English."""

from dataclasses import dataclass, field
from typing import Any, Literal

# A `note` is for the student. A `concern` asks the staff to look. A `hold` is a concern that prevents a grade.
Role = Literal["note", "concern", "hold"]
Kind = Literal[
    "group",
    "mark",
    "late",
    "fetched-late",
    "commit",
    "best-version",
    "waived",
    "slip-days",
    "slip-days-left",
    "slip-days-unknown",
    "sum",
    "comment",
    "line-comment",
    "marks-exceed",
    "flagged",
    "penalty",
    "exercise-set",
    "adjusted",
    "set",
    "excused",
    "result",
    "timeout",
    "crashed",
    "zero",
    "unlisted",
    "draft",
    "chosen",
    "from-group",
    "nothing",
    "ungraded",
    "not-all-run",
    "untouched",
    "undecided",
    "no-time",
    "flag-only",
    "bad-time",
    "unmarked",
    "answer-changed",
    "marks-differ",
    "other-points",
    "other-tests",
    "withdrawn",
    "latest-upload",
    "decided-late",
    "closed",
    "only-after-closing",
    "shared-repository",
    "missing-zero",
    "slip-days-kept",
    "repair",
    "other-unreadable",
    "fetch-gap",
    "settle",
    "fetch-failed",
    "not-fetched",
    "never-fetched",
    "may-be-old",
    "may-be-unmatched",
    "may-be-former",
    "which-week",
    "not-run",
    "viva",
    "viva-none",
    "viva-excused",
    "viva-waits",
]
MOST_NAMES_SHOWN = 5  # in a reason that lists students or submissions
# The holds of missing work.
NO_WORK: frozenset[Kind] = frozenset({"nothing", "untouched", "ungraded", "only-after-closing"})
_TIMES = "Give the time in a column `submitted {week}` of the roster."
_CONFIRM = "Grade it again, or export with --confirm {submission} if it should count."
_WORDING: dict[Kind, tuple[Role, str]] = {
    "group": ("note", "One grade for the group {group}."),
    "mark": ("note", "Written answer{about}: {points}."),
    "late": ("note", "Handed in {submitted} and due {due}: {days} late."),
    "flagged": ("note", "The LMS marks this late."),
    "penalty": ("note", "That costs {percent}% of {before} points, which leaves {after}."),
    "sum": ("note", "The exercises' {exercises} points and the written answers' {written} make {total}."),
    "fetched-late": ("note", "First fetched {submitted} and due {due}: {days} late."),
    "comment": ("note", "Comment: {text}"),
    "line-comment": ("note", "Comment on {file}, line {line} ({source}): {text}"),
    "marks-exceed": ("hold", "The marks add up to more than the week's `written_points` in policy.yaml."),
    "commit": ("note", "Graded commit {commit}."),
    "best-version": ("note", "The work changed after the due time. The version with the best grade counts."),
    "waived": (
        "note",
        "The instructor waived {tests} that this work failed. That adds {points} points to {exercise}.",
    ),
    "slip-days": ("note", "Slip days cover {days}."),
    "slip-days-left": ("note", "Slip days left after this week: {left} of {allowed}."),
    "slip-days-unknown": (
        "hold",
        "This is late, and it is not known how many slip days were used in {weeks}. "
        "Grade that week, and settle what is held there.",
    ),
    "exercise-set": ("note", "The instructor set {exercise} to {points}: {reason}"),
    "adjusted": ("note", "The instructor changed {what} by {points}: {reason}"),
    "set": ("note", "The instructor set the grade to {points}: {reason}"),
    "excused": ("note", "Excused from this week: {reason}"),
    "result": ("concern", "{note}"),
    "timeout": ("concern", "{tests} ran out of time."),
    "crashed": ("concern", "{tests} crashed."),
    "zero": ("concern", "No test passed."),
    "unlisted": ("concern", "Not matched with the roster. {advice}"),
    "draft": ("concern", "The LMS has this as a draft."),
    "chosen": ("concern", "There are several submissions ({submissions}), and {chosen} counts."),
    "from-group": (
        "concern",
        "This looks like the upload of a group, {name}. Add a `group` column to the roster.",
    ),
    "nothing": ("hold", "Nothing was handed in."),
    "ungraded": ("hold", "{note}"),
    "not-all-run": ("hold", "{note}"),
    "untouched": ("hold", "The stubs are untouched. An empty body counts as untouched."),
    "undecided": (
        "hold",
        "There are different submissions ({submissions}), and no times that say which is the latest. "
        + _TIMES,
    ),
    "no-time": (
        "hold",
        "There is no record of when this came from {source}. " + _TIMES + " If that source was graded by "
        "mistake, retire it with `autograder forget {week} --source`.",
    ),
    "flag-only": ("hold", "The LMS marks this late, but gives no time. " + _TIMES),
    "bad-time": (
        "hold",
        "A time from the LMS cannot be read: {cause}. " + _TIMES,
    ),
    "unmarked": ("hold", "There are written answers that are not marked yet{which}."),
    "answer-changed": ("hold", "The answer has changed since it was marked in {line}. Mark it again."),
    "marks-differ": ("hold", "One answer has different marks in {lines}."),
    "other-points": ("hold", "This result was graded when the week had other points. Grade it again."),
    "other-tests": ("hold", "This result was graded with other tests. " + _CONFIRM),
    "withdrawn": ("hold", "This work is no longer in the download. " + _CONFIRM),
    "latest-upload": ("note", "There were {count} uploads, and the latest that holds work counts."),
    "decided-late": ("note", "The work was due {due}, and the instructor counts it as {days} late."),
    "closed": ("note", "The week closed at {time}. Work that came after that does not count."),
    "only-after-closing": ("hold", "The work came after the week closed at {time}, so it does not count."),
    "missing-zero": ("note", "With no work that counts, the grade is 0."),
    "shared-repository": ("concern", "{students} have the same repository, but are not one group."),
    "slip-days-kept": (
        "note",
        "A later version was not used, because its slip days are worth more in a later week.",
    ),
    "repair": ("concern", "The files were changed after the download, and keep the time that the LMS gives."),
    "other-unreadable": ("concern", "Another version could not be read, and may be better."),
    "fetch-gap": (
        "hold",
        "Commit {commit} {dated}, and was first fetched {fetched}. No fetch shows whether it had been pushed by "
        "{boundary}.",
    ),
    "settle": ("hold", "The grade depends on that time. To decide it, run `autograder settle {week}`."),
    "fetch-failed": (
        "hold",
        "Work may be lacking, because {cause}. Run `autograder collect {week} --student {student}`. If there is no"
        " more work to fetch, run `autograder settle {week} {student} --late`.",
    ),
    "not-fetched": (
        "hold",
        "The repository has not been fetched since {time}. Run `autograder collect {week}`.",
    ),
    "never-fetched": ("hold", "The repository has not been fetched. Run `autograder collect {week}`."),
    "may-be-old": (
        "hold",
        "{source} has work that was replaced by the work from {newer}, so it may be an old download. To keep the "
        "newer work, run `autograder forget {week} --student {student} --source {source}`. To go back to the older"
        " work, grade it with --one.",
    ),
    "may-be-unmatched": (
        "hold",
        "This is not 0 yet, because some work is matched with nobody ({submissions}), or with only one member of a"
        " group. Add its id or the group to the roster, or retire it with `autograder forget`.",
    ),
    "may-be-former": (
        "hold",
        "{former} has marks or adjustments, and left the roster when or before this student joined it. If they are"
        " the same person, put the old id in a column such as `login`. If not, put {former} back with the status "
        "`dropped`.",
    ),
    "which-week": (
        "hold",
        "The adjustment of {points} points was saved for a package that {weeks} share. Undo it in the desk's "
        "history, and enter it again if it is for this week.",
    ),
    "viva": (
        "note",
        "In the viva {right} of {asked} answers were right. {percent}% of the points depend on it, so {before} points "
        "become {after}.",
    ),
    "viva-none": ("note", "No viva was set for this work, so its points stand."),
    "viva-excused": ("note", "Excused from the viva, so the points stand."),
    "viva-waits": (
        "hold",
        "The viva has not been held yet. Record it in the desk, or excuse the student there.",
    ),
    "not-run": ("hold", "This work has not been graded yet. Run `grade`."),
}


@dataclass(frozen=True)
class Reason:
    kind: Kind
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def role(self) -> Role:
        return _WORDING[self.kind][0]

    def __str__(self) -> str:
        return _WORDING[self.kind][1].format_map(self.details)


def because(kind: Kind, /, **details: Any) -> Reason:
    return Reason(kind, details)
