"""Build `regex` for the browser from its pinned source, on a machine that cannot reach Pyodide's distribution.

The wheel goes into the cache of `autograder site`, which uses it while it lacks the wheel that Pyodide's makers built.
"""

import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from autograder.files import zipped
from autograder.staff.authoring.site.downloads import PARTS, built_folder, downloads
from autograder.staff.authoring.site.fetching import keep, sha256

SOURCE_SHA256 = "f1574566457161678297a116fa5d1556c5a4159d64c5ff7c760e7c564bf66f16"
# The headers come from a Python for 64-bit Linux. These sizes are different in WebAssembly.
NARROW = (
    "SIZEOF_LONG SIZEOF_VOID_P SIZEOF_SIZE_T SIZEOF_UINTPTR_T SIZEOF_PTHREAD_T ALIGNOF_LONG ALIGNOF_SIZE_T"
)


def source(version: str, folder: Path) -> Path:
    (folder / "wanted.txt").write_text(f"regex=={version} --hash=sha256:{SOURCE_SHA256}\n")
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--no-binary=regex"]
    subprocess.run([*pip, "--requirement=wanted.txt"], cwd=folder, check=True)
    with tarfile.open(folder / f"regex-{version}.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    return folder / f"regex-{version}"


def compiler(folder: Path) -> Path:
    conda = shutil.which("micromamba") or "conda"
    options = ["--yes", "--quiet", "--override-channels", "--channel=conda-forge"]
    subprocess.run(
        [conda, "create", *options, "--prefix", folder, "emscripten=4.0.9", "python=3.14"], check=True
    )
    return folder


def extension(root: Path, tools: Path) -> bytes:
    headers = shutil.copytree(tools / "include/python3.14", root / "include")
    settings = (headers / "pyconfig.h").read_text()
    settings = re.sub(rf"(#define (?:{'|'.join(NARROW.split())})) 8", r"\1 4", settings)
    (headers / "pyconfig.h").write_text(re.sub(r"#define HAVE_GCC_(ASM_FOR_\w+|UINT128_T) 1", "", settings))
    env = os.environ | {
        "PATH": f"{tools / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "CONDA_PREFIX": str(tools),
    }
    for arguments in (
        ["-c", "-O2", "-fPIC", "-DNDEBUG", "-Iinclude", "src/_regex.c", "src/_regex_unicode.c"],
        # With any other level, linking calls a version of binaryen that is too old for this compiler.
        [
            "-O0",
            "-sSIDE_MODULE=2",
            "-sEXPORTED_FUNCTIONS=_PyInit__regex",
            "_regex.o",
            "_regex_unicode.o",
            "-o",
            "_regex.so",
        ],
    ):
        subprocess.run([tools / "bin/emcc", *arguments], cwd=root, env=env, check=True)
    return (root / "_regex.so").read_bytes()


def wheel(name: str, root: Path, compiled: bytes) -> bytes:
    _, version, tag = name.removesuffix(".whl").split("-", 2)
    about = f"regex-{version}.dist-info"
    files = {f"regex/{file.name}": file.read_bytes() for file in sorted((root / "regex").glob("*.py"))}
    files |= {
        "regex/_regex.cpython-314-wasm32-emscripten.so": compiled,
        f"{about}/METADATA": (root / "PKG-INFO").read_bytes(),
        f"{about}/LICENSE.txt": (root / "LICENSE.txt").read_bytes(),
        f"{about}/WHEEL": f"Wheel-Version: 1.0\nGenerator: tokengrade\nRoot-Is-Purelib: false\nTag: {tag}\n".encode(),
    }
    record = "".join(f"{path},,\n" for path in (*files, f"{about}/RECORD"))
    return zipped({**files, f"{about}/RECORD": record})


def main() -> None:
    if "regex" not in downloads({"regex"}).missing:
        return
    (pin,) = next(part.files for part in PARTS if part.module == "regex")
    with tempfile.TemporaryDirectory(prefix="tokengrade-") as name:
        root = source(pin.name.split("-")[1], Path(name))
        built = wheel(pin.name, root, extension(root, compiler(Path(name, "tools"))))
    keep(built_folder(pin) / sha256(built), built)


if __name__ == "__main__":
    main()
