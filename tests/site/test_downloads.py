"""Pyodide and the wheels: fetched from mock sources on the loopback address, cached, and put on a site."""

import gzip
import io
import json
import os
import re
import subprocess
import tarfile
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from packaging.utils import canonicalize_name
from support import RIGHT, ROOT, make_course, program, snapshot, unavailable, write

import autograder
from autograder.errors import LeakError
from autograder.files import digest, write_files, zipped
from autograder.staff.authoring.site import downloads as module
from autograder.staff.authoring.site.downloads import PARTS, PYODIDE, Pin, SitePart, built_folder, downloads
from autograder.staff.authoring.site.fetching import cache_folder, keep, sha256
from autograder.staff.workflows.site import site_server

ENGINE = b"\0asm made up" * 50
ON_SITE = "runtime/pyodide-1/engine.wasm.gzip"
PURE = {
    "sample/__init__.py": b"",
    "sample-1.0.dist-info/METADATA": b"Metadata-Version: 2.1\nName: sample\nVersion: 1.0\n",
    "sample-1.0.dist-info/WHEEL": b"Wheel-Version: 1.0\n",
}
WHEEL = zipped(PURE | {"sample/fast.so": b"compiled"})
WHEEL_NAME = "sample-1.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl"


def npm_package():
    stream = io.BytesIO()
    files = {"package.json": b'{"name": "engine", "version": "1.0.0"}', "engine.wasm": ENGINE}
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return stream.getvalue()


@pytest.fixture
def makers(tmp_path, monkeypatch):
    """The folder that is served as an index for pip, a registry for npm and a release address."""
    served = tmp_path / "served"
    with site_server(served, 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        version = {"name": "engine", "version": "1.0.0", "dist": {"tarball": f"{address}npm/engine.tgz"}}
        files = {
            "release/engine.wasm": ENGINE,
            f"simple/sample/{WHEEL_NAME}": WHEEL,
            "npm/engine": json.dumps({"name": "engine", "versions": {"1.0.0": version}}).encode(),
            "npm/engine.tgz": npm_package(),
        }
        write_files(files, served)
        for name in [name for name in os.environ if name.startswith("PIP_")] + ["TOKENGRADE_OFFLINE"]:
            monkeypatch.delenv(name)
        settings = {
            "TOKENGRADE_CACHE": tmp_path / "cache",
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_INDEX_URL": f"{address}simple",
            "PIP_NO_CACHE_DIR": "1",
            "npm_config_registry": f"{address}npm/",
            "npm_config_cache": tmp_path / "npm",
            "npm_config_update_notifier": "false",
            "no_proxy": "127.0.0.1",
        }
        for name, value in settings.items():
            monkeypatch.setenv(name, str(value))
        engine = Pin(name="engine.wasm.gzip", sha256=sha256(ENGINE))
        original = Pin(name=WHEEL_NAME, sha256=sha256(WHEEL))
        wheel = Pin(
            name="sample-1.0-py3-none-any.whl", sha256=digest(PURE), made_from=original, without="*.so"
        )
        parts = [
            SitePart(name="Engine", folder="pyodide-1", files=[engine], address=f"{address}release/"),
            SitePart(name="Sample", folder="wheels", files=[wheel], pip=True, module="sample"),
        ]
        monkeypatch.setattr(module, "PARTS", parts)
        yield served
        server.shutdown()


def test_a_file_is_fetched_once_even_by_builds_that_start_together(makers):
    with ThreadPoolExecutor() as pool:
        first, *others = pool.map(downloads, [()] * 4)
    assert gzip.decompress(first.files[ON_SITE]) == ENGINE and first.warnings() == []
    assert [file.name for file in cache_folder().iterdir()] == [sha256(ENGINE)]
    (makers / "release/engine.wasm").unlink()
    assert [*others, downloads()] == [first] * 4


@pytest.mark.parametrize(
    "damage", [lambda data: data[:20], lambda data: b"", lambda data: gzip.compress(b"a")]
)
def test_a_damaged_file_in_the_cache_is_fetched_again(makers, damage):
    good = downloads()
    cached = cache_folder() / sha256(ENGINE)
    cached.write_bytes(damage(cached.read_bytes()))
    assert downloads() == good and cached.read_bytes() == good.files[ON_SITE]


def test_a_file_with_another_checksum_is_neither_used_nor_kept(makers):
    (makers / "release/engine.wasm").write_bytes(b"Sign in to this network")
    found = downloads()
    assert found.missing == {"Engine": "engine.wasm came with a wrong checksum"} and found.lacks() == [
        "Engine"
    ]
    assert ON_SITE not in found.files and not cache_folder().exists()


def test_a_cache_that_cannot_be_written_does_not_stop_the_build(makers, tmp_path):
    (tmp_path / "cache").write_text("a file")
    assert ON_SITE in downloads().files


@pytest.mark.slow
def test_pip_gets_a_wheel_only_for_a_week_that_imports_it(makers):
    assert downloads({"other"}).wheels({"other"}) == []
    found = downloads({"sample"})
    (path,) = found.wheels({"sample"})
    assert zipfile.ZipFile(io.BytesIO(found.files[path])).namelist() == list(PURE)
    (cache_folder() / digest(PURE)).write_bytes(found.files[path][:-30])
    (makers / "simple/sample" / WHEEL_NAME).write_bytes(zipped(PURE))
    found = downloads({"sample"})
    assert found.missing["Sample"].startswith("pip failed") and path not in found.files
    assert (found.lacks(), found.lacks({"sample"})) == ([], ["Sample"])


@pytest.mark.slow
def test_npm_alone_is_enough(makers):
    program("npm")
    module.PARTS[0].npm = "engine@1.0.0"
    (makers / "release/engine.wasm").unlink()
    assert gzip.decompress(downloads().files[ON_SITE]) == ENGINE


def test_without_npm_the_release_address_is_used(makers, monkeypatch):
    module.PARTS[0].npm = "engine@1.0.0"
    monkeypatch.setenv("PATH", str(makers))
    (makers / "release").rename(makers / "away")
    assert re.fullmatch(
        r"npm is not installed, and http.*engine.wasm could not.*404.*", downloads().missing["Engine"]
    )
    (makers / "away").rename(makers / "release")
    assert ON_SITE in downloads().files


def test_a_build_from_source_is_used_while_it_is_whole(makers, monkeypatch):
    monkeypatch.setenv("TOKENGRADE_OFFLINE", "1")
    built = built_folder(module.PARTS[0].files[0]) / sha256(b"built")
    keep(built, b"built")
    assert downloads().files[ON_SITE] == b"built"
    built.write_bytes(b"bui")
    assert "TOKENGRADE_OFFLINE" in downloads().missing["Engine"]


@pytest.mark.slow
def test_a_site_keeps_its_runtime_until_a_new_one_has_come(makers, tmp_path):
    course, out = make_course(tmp_path), tmp_path / "out"
    assert ON_SITE in autograder.site(out, course=course).written

    (cache_folder() / sha256(ENGINE)).unlink()
    (makers / "release").rename(makers / "away")
    again = autograder.site(out, course=course)
    assert (again.written, again.removed, again.warnings) == ([], [], [])

    module.PARTS[0].folder = "pyodide-2"
    lacking = autograder.site(out, course=course)
    assert lacking.warnings[0].startswith("The site lacks Engine, because") and ON_SITE in snapshot(out)

    (makers / "away").rename(makers / "release")
    newer = autograder.site(out, course=course)
    assert "runtime/pyodide-2/engine.wasm.gzip" in newer.written and ON_SITE in newer.removed


@pytest.mark.slow
def test_only_pinned_files_escape_the_leak_check(makers, tmp_path):
    secret = zipped({"calc.py": RIGHT})
    script = f"def build(weeks):\n    return {{{ON_SITE!r}: {secret!r}}}"
    course, out = make_course(tmp_path, {"site/build.py": script}), tmp_path / "out"
    kit = zipped({".tokengrade/autograder/files.py": RIGHT})
    write_files({"runtime/wheels/mine.whl": secret, "kit.zip": kit}, out)
    with pytest.raises(LeakError) as refusal:
        autograder.site(out, course=course)
    for path in (f"{ON_SITE}/calc.py", "mine.whl/calc.py", "kit.zip/.tokengrade/autograder/files.py"):
        assert f"{path} holds" in str(refusal.value)


def test_the_wheels_have_the_versions_that_grade():
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    tested = {
        canonicalize_name(found[1]): found[2]
        for line in lines
        if (found := re.match(r"(\S+)==([\w.]+)", line))
    }
    wheels = [pin.name.split("-") for part in PARTS if part.pip for pin in part.files]
    pinned = {canonicalize_name(name): version for name, version, *_ in wheels}
    assert "hypothesis" in pinned and pinned == {name: tested[name] for name in pinned}


def test_the_editor_is_the_one_that_its_recipe_names():
    folder = ROOT / "autograder/staff/authoring/site/vendor/codemirror"
    assert sha256((folder / "codemirror.mjs").read_bytes()) in (folder / "README.md").read_text()


IN_NODE = """
import { readFileSync } from "node:fs";
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});
const [runtime, ...wheels] = process.argv.slice(2);
const { loadPyodide } = await import(runtime + "pyodide.mjs");
const pyodide = await loadPyodide({ indexURL: runtime });
const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
for (const wheel of wheels) pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "zip", { extractDir });
pyodide.runPython(readFileSync("trial.py", "utf8"));
"""
TRIAL = r"""
import charset_normalizer, hypothesis, json, numpy.testing, pydantic, pytest, regex, typer, yaml

print(json.dumps([
    regex.findall(r"\p{L}+|\p{N}", "naïve 東京 42"),
    regex.findall(r"\X", "e\u0301👩‍🔬"),
    regex.sub(r"(?<vowel>[ae])(?=t)", lambda found: found["vowel"].upper(), "cat net"),
    numpy.arange(4).cumsum().tolist(),
    pydantic.TypeAdapter(dict[str, int]).validate_python(yaml.safe_load("a: '1'")),
    typer.style("a", bold=True),
]))
"""


@pytest.mark.slow
def test_the_real_files_are_small_enough_and_work_together(tmp_path):
    imports = {"numpy", "regex"}
    found = downloads(imports)
    if found.missing:
        unavailable(f"The cache lacks {', '.join(found.missing)}: `.ci/tools` fills it")
    assert sum(map(len, found.files.values())) < 18_000_000  # of 20 MB; the rest is for the kit and the week
    engine = f"{PYODIDE}pyodide.asm.wasm"
    write_files(found.files | {engine: gzip.decompress(found.files[f"{engine}.gzip"])}, tmp_path)
    write(tmp_path, {"trial.mjs": IN_NODE, "trial.py": TRIAL})
    command = [program("node"), "trial.mjs", f"{tmp_path}/{PYODIDE}", *found.wheels(imports)]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    assert json.loads(done.stdout) == [
        ["naïve", "東京", "4", "2"],
        ["e\u0301", "👩‍🔬"],
        "cAt nEt",
        [0, 1, 3, 6],
        {"a": 1},
        "\x1b[1ma\x1b[0m",
    ]
