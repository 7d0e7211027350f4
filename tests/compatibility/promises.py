"""Holds a build to what a release promised.

    promises.py freeze CHECKOUT BUILD ARCHIVE   keeps a release's headers and samples, and records how it behaves
    promises.py check CHECKOUT BUILD ARCHIVE    fails unless this build behaves so too

BUILD is the checkout's build folder, with the command and the shared libraries.
"""

import os
import re
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import Iterator

import interface

KEPT = (
    "runtime/include cooker/include formats/schemas formats/exact_math.h samples "
    "tests/compatibility/answers.c tests/support/survey*"
).split()


def read_uses(text: str, version: str) -> list[str]:
    """The lines of uses.txt, up to the end of a release's own."""
    headings = [found.start() for found in re.finditer(r"^\[", text, re.M)] + [len(text)]
    end = next(place for place in headings if place > text.index(f"[{version}]"))
    return [line for line in text[:end].splitlines() if line and line[0] not in "#["]


def program_command(line: str, headers: Path) -> str:
    _, name, sources = line.split(" ", 2)
    flags = " ".join(f"'{flag}'" for flag in interface.include_flags(headers))
    libraries = '-L"$LD_LIBRARY_PATH" -lcubby_cook -lcubby $(pkg-config --cflags --libs sdl2 libpng) -lm'
    return f"{interface.COMPILER} -std=c11 -Wall -Werror -I.. {flags} {sources} {libraries} -o ../programs/{name}"


def observe_uses(uses: list[str], release: Path, headers: Path, build: Path) -> Iterator[str]:
    (release / "programs").mkdir(exist_ok=True)
    path = os.pathsep.join([str(release / "programs"), str(build), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "LD_LIBRARY_PATH": str(build / "shared"), "SDL_VIDEODRIVER": "dummy"}
    for line in uses:
        is_program = line.startswith("program ")
        command = program_command(line, headers) if is_program else line
        result = subprocess.run(
            ["bash", "-c", command],
            cwd=release / "samples",
            env=environment,
            stdout=subprocess.PIPE,
            stderr=None if is_program else subprocess.DEVNULL,
            check=is_program,
        )
        yield f"{line} -> status {result.returncode}"
        yield from (f"{line} -> {key}" for key in interface.read_keys(result.stdout.decode(errors="replace")))


def observe(release: Path, checkout: Path, build: Path) -> set[str]:
    """What a build does for those who use it as they used the release, with programs built on the old headers."""
    uses = (release / "uses.txt").read_text(encoding="utf-8").splitlines()
    return {
        *interface.read_layout(interface.layout_program(release), checkout, release),
        *interface.read_flags(build / "cubby"),
        *interface.read_codes(build / "cubby"),
        *interface.read_settings(checkout),
        *observe_uses(uses, release, release, build),
    }


def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = member.mtime = 0
    member.uname = member.gname = ""
    return member


def freeze(checkout: Path, build: Path, archive: Path, release: Path) -> None:
    version = interface.ask(build / "cubby", "--version").split()[1].rsplit(".", 1)[0]
    files = subprocess.check_output(["git", "-C", checkout, "archive", "HEAD", *KEPT])
    subprocess.run(["tar", "-x", "-C", release], input=files, check=True)
    uses = read_uses(Path(__file__).with_name("uses.txt").read_text(encoding="utf-8"), version)
    (release / "uses.txt").write_text("\n".join(uses) + "\n", encoding="utf-8")
    with tarfile.open(archive, "w:xz") as kept:
        for path in sorted(release.iterdir()):
            kept.add(path, path.name, filter=without_owner)
        record = release / "record.txt"
        record.write_text("\n".join(sorted(observe(release, checkout, build))) + "\n", encoding="utf-8")
        kept.add(record, record.name, filter=without_owner)


def check(checkout: Path, build: Path, archive: Path, release: Path) -> None:
    subprocess.run(["tar", "-xf", archive, "-C", release], check=True)
    promised = set((release / "record.txt").read_text(encoding="utf-8").splitlines())
    broken = promised - observe(release, checkout, build)
    # The same programs again, built against today's headers.
    uses = (release / "uses.txt").read_text(encoding="utf-8").splitlines()
    programs = [line for line in uses if line.startswith("program ")]
    runs = [uses[uses.index(line) + 1] for line in programs]
    again = set(observe_uses(programs + runs, release, checkout, build))
    broken |= {fact for fact in promised if fact.split(" -> ")[0] in runs} - again
    if broken:
        sys.exit(f"{archive.name} promised these, which no longer hold:\n" + "\n".join(sorted(broken)))
    print(f"All {len(promised)} promises of {archive.name} hold.")


def main() -> None:
    actions = {"freeze": freeze, "check": check}
    if len(sys.argv) != 5 or sys.argv[1] not in actions:
        sys.exit(__doc__)
    checkout, build, archive = (Path(argument).resolve() for argument in sys.argv[2:])
    with tempfile.TemporaryDirectory() as release:
        actions[sys.argv[1]](checkout, build, archive, Path(release))


if __name__ == "__main__":
    main()
