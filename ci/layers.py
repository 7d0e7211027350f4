"""Fails on an include that runs against the layers that docs/architecture.md draws."""

import re
import sys
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parent.parent

# A folder may include itself and the rows above it. Folders in one row do not include each other.
LAYERS = [
    ["formats"],
    ["runtime/include"],
    ["runtime/core"],
    ["runtime/space2d", "runtime/space3d"],
    ["runtime/shape", "runtime/render"],
    ["runtime/path"],
    ["runtime/map"],
    ["runtime/internal.h"],
    ["cooker/include"],
    ["cooker/base"],
    ["cooker/text"],
    ["cooker/source"],
    ["cooker/import"],
    ["cooker/write"],
    ["cooker/space2d", "cooker/space3d"],
    ["cooker/nav"],
    ["cooker/library"],
    ["cooker/generate", "cooker/inspect"],
    ["cooker/cli"],
    ["runtime/bindings", "cooker/editor"],
]
ROWS = {folder: row for row, folders in enumerate(LAYERS) for folder in folders}
PUBLIC = ("runtime/include", "cooker/include")
ARITHMETIC = "runtime/core/triple.h"  # knows nothing of levels, so the whole cooker may use it
BINDINGS = ("runtime/bindings", "cooker/editor")
# These must see a level as a game does.
OVER_THE_PUBLIC_RUNTIME = ("cooker/generate", "cooker/inspect", "cooker/cli")


def layer_of(path: str) -> str:
    return "formats" if path.startswith("formats/") else "/".join(path.split("/")[:2])


def format_of(path: str) -> str | None:
    match = re.match(r"cooker/import/([^/]+)/", path)
    return match[1] if match else None


def resolve(name: str) -> str | None:
    """The path from the root of an included header, if it is the project's."""
    candidates = [f"{folder}/{name}" for folder in PUBLIC] if name.startswith("cubby/") else [name]
    return next((path for path in candidates if (ROOT / path).is_file()), None)


def fault_of(path: str, name: str) -> str | None:
    header = resolve(name)
    if header is None:
        return "name a header by its path from the root"
    own, other = layer_of(path), layer_of(header)
    if own not in ROWS or other not in ROWS:
        return "one of the two folders is in no layer"
    if own == other:
        is_other_format = format_of(header) not in (None, format_of(path))
        return "formats do not include each other; share through cooker/source" if is_other_format else None
    if ROWS[other] >= ROWS[own]:
        return f"{other} does not stand above {own}"
    if other in PUBLIC or (header == ARITHMETIC and own not in BINDINGS):
        return None
    if own in BINDINGS or (own in OVER_THE_PUBLIC_RUNTIME and other.startswith("runtime/")):
        return f"{own} works over the public API"
    if own.startswith("cooker/") and other.startswith("runtime/") and other != "runtime/internal.h":
        return "the cooker reaches the runtime's internals through runtime/internal.h"
    return None


def faults() -> Iterator[str]:
    for folder in ("formats", "runtime", "cooker"):
        for file in sorted((ROOT / folder).rglob("*.[ch]")):
            if "node_modules" in file.parts:
                continue
            path = file.relative_to(ROOT).as_posix()
            for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
                match = re.match(r'#\s*(?:include|define LANES_KERNEL) "([^"]+)"', line)
                if match and (fault := fault_of(path, match[1])):
                    yield f'{path}:{number}: "{match[1]}": {fault}'


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
