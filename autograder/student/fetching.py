"""Merge the course's newest release into a student's repository."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from autograder.errors import InputError
from autograder.writing import OWN_FOLDER, file_digest, listing

REMOTE = "course"
# git's numbers for the versions of a file in a conflict
_COMMON, _STUDENTS, _COURSES = "1", "2", "3"


class _Git:
    def __init__(self, root: Path) -> None:
        self.root = root

    def attempt(
        self, *arguments: str, stdin: str = "", **environment: str
    ) -> subprocess.CompletedProcess[bytes]:
        try:
            return subprocess.run(
                ["git", *arguments],
                cwd=self.root,
                env=os.environ | environment,
                input=os.fsencode(stdin),
                capture_output=True,
            )
        except FileNotFoundError:
            raise InputError("`fetch` needs git, which is not installed here.") from None

    def succeeds(self, *arguments: str) -> bool:
        return self.attempt(*arguments).returncode == 0

    def __call__(self, *arguments: str, stdin: str = "", **environment: str) -> str:
        done = self.attempt(*arguments, stdin=stdin, **environment)
        if done.returncode:
            output = (done.stderr or done.stdout).decode(errors="replace").strip()
            raise InputError(f"`git {arguments[0]}` failed:\n{output}")
        return os.fsdecode(done.stdout).strip()

    def paths(self, *arguments: str) -> list[str]:
        return self("diff", "--name-only", "-z", *arguments).split("\0")[:-1]

    def files(self, commit: str) -> dict[str, str]:
        """Each file's mode, type and id, by its path."""
        entries = (entry.partition("\t") for entry in self("ls-tree", "-r", "-z", commit).split("\0")[:-1])
        return {path: version for version, _, path in entries}

    def objects_in_history(self) -> set[str]:
        """The ids of all that the student's branch has ever held."""
        return set(self("rev-list", "--objects", "--no-object-names", "HEAD").split())


def _untouched(root: Path) -> set[str]:
    """The files that are still as the student's release wrote them."""
    record = root / OWN_FOLDER / "release.json"
    digests = json.loads(record.read_bytes())["files"] if record.exists() else {}
    return {f"{OWN_FOLDER}/release.json"} | {
        path
        for path, digest in digests.items()
        if (root / path).is_file() and file_digest((root / path).read_bytes()) == digest
    }


def _starting_point(git: _Git, release: str) -> str:
    """A tree that has, for each of the student's files from the course, the version that the student started from."""
    published: dict[str, list[str]] = {}
    for commit in git("rev-list", "--reverse", "--topo-order", release).split():
        for path, version in git.files(commit).items():
            published.setdefault(path, []).append(version)
    history = git.objects_in_history()
    untouched = _untouched(git.root)
    start = {}
    for path, current in git.files("HEAD").items():
        if path in untouched:
            start[path] = current
        elif versions := published.get(path):
            received = [version for version in versions if version.split()[-1] in history]
            start[path] = received[-1] if received else versions[0]
    with tempfile.TemporaryDirectory(prefix="tokengrade-") as folder:
        index = str(Path(folder, "index"))
        entries = "".join(f"{version}\t{path}\0" for path, version in start.items())
        git("update-index", "-z", "--index-info", stdin=entries, GIT_INDEX_FILE=index)
        return git("write-tree", GIT_INDEX_FILE=index)


def _merge(git: _Git, release: str) -> None:
    message = "Fetch the course's newest release"
    if git.succeeds("merge-base", "HEAD", release):
        git("merge", "--ff", "--message", message, release)
        return
    # A copy of a template shares no commit with the course, so git must be told what both sides started from.
    # After this merge they share their history.
    start = _starting_point(git, release)
    git("merge", "--strategy=ours", "--no-commit", "--allow-unrelated-histories", "-m", message, release)
    git("merge-recursive", "--no-renames", start, "--", "HEAD", release)
    git("commit", "--no-edit")


def _is_merging(git: _Git) -> bool:
    return git.succeeds("rev-parse", "--verify", "MERGE_HEAD")


def _settle_whole_files(git: _Git) -> None:
    """Settle the conflicts that are about whether a file exists. The student's version stays, if there is one."""
    versions: dict[str, dict[str, str]] = {}
    for entry in git("ls-files", "--unmerged", "-z").split("\0")[:-1]:
        details, _, path = entry.partition("\t")
        _, blob, stage = details.split()
        versions.setdefault(path, {})[stage] = blob
    history = git.objects_in_history()
    for path, stages in versions.items():
        is_on_one_side = (_STUDENTS in stages) != (_COURSES in stages)
        is_released_again = _COMMON not in stages and stages.get(_COURSES) in history
        if is_on_one_side or is_released_again:
            side = "--ours" if _STUDENTS in stages else "--theirs"
            git("checkout", side, "--", path, GIT_LITERAL_PATHSPECS="1")
            git("add", "--force", "--", path, GIT_LITERAL_PATHSPECS="1")


def _merge_and_settle(git: _Git, release: str) -> None:
    try:
        _merge(git, release)
    except InputError:
        if not git.paths("--diff-filter=U"):
            raise
        _settle_whole_files(git)
        git("commit", "--no-edit")  # this fails if a conflict is left


def withdrawn_weeks(root: Path, changed: list[str]) -> list[str]:
    """The weeks that these changes took away."""
    manifests = (Path(path) for path in changed if path.partition("/")[2] == "assignment.yaml")
    return [path.parent.name for path in manifests if not (root / path).exists()]


def _download_release(git: _Git, address: str | None) -> str:
    """Gives the commit of the course's newest release."""
    has_remote = REMOTE in git("remote").split()
    if address:
        git("fetch", "--", address, "HEAD")  # a wrong address is not remembered
    elif has_remote:
        git("fetch", REMOTE, "HEAD")
    else:
        raise InputError(
            "Give the address of the course's repository once: `autograder fetch COURSE-ADDRESS`."
        )
    release = git("rev-parse", "FETCH_HEAD")
    if f"{OWN_FOLDER}/course.yaml" not in git.files(release):
        raise InputError("That repository holds no release of a course. Ask your instructor for the address.")
    if address:
        git("remote", "set-url" if has_remote else "add", "--", REMOTE, address)
    return release


def fetch(root: Path, address: str | None) -> list[str]:
    """Gives the files that changed. `address` is that of the course's repository, and git remembers it."""
    git = _Git(root)
    if not (root / ".git").exists():
        raise InputError(f'{root} is not a git repository. See "Set up your repository" in README.md.')
    if _is_merging(git) or git.paths("HEAD"):
        raise InputError(
            'Commit your work first: run `git add -A`, and then `git commit -m "My work so far"`.'
        )
    release = _download_release(git, address)
    before = git("rev-parse", "HEAD")
    try:
        _merge_and_settle(git, release)
    except BaseException:
        if conflicts := git.paths("--diff-filter=U"):
            raise InputError(
                f"You and the course have both changed these files:{listing(conflicts)}\n"
                "In each, keep the lines that you want between <<<<<<< and >>>>>>>, and delete the marks. Then run "
                "`git add -A` and `git commit --no-edit`. Or run `git merge --abort` to go back."
            ) from None
        if _is_merging(git):
            git("merge", "--abort")
        raise
    return git.paths(before, "HEAD")
