"""Usage: generate.py typescript|python FOLDER. Writes a binding's declarations from the public headers."""

import struct
import sys
from pathlib import Path

from calls import LEFT_OUT, dimensions_of, plan_calls
from headers import Headers, read_headers
from python_module import write_module
from typescript_calls import write_classes, write_exports
from typescript_records import write_layout_check, write_records

NOTICE = "Generated from Cubby's public headers. Changes made here will be lost.\n"


def write_version(headers: Headers) -> str:
    return f'/** The release of Cubby that this package holds. */\nexport const version = "{headers.version}";\n'


def typescript_files() -> dict[str, str]:
    records, calls = plan_calls(read_headers(4))
    types, codecs = write_records(records)
    sources = {"types.ts": types, "codecs.ts": codecs, "layout.c": write_layout_check(records)}
    sources |= {"exports.ts": write_exports(records), "queries.ts": write_classes(records, calls)}
    sources["version.ts"] = write_version(records.headers)
    files = {name: "// " + NOTICE + text for name, text in sources.items()}
    bound = [each for each in records.headers.functions.values() if not LEFT_OUT.fullmatch(each.name)]
    # Only tools draw the blockout, so the runtime's module does without the mesher.
    runtime = [each.name for each in bound if not each.is_cooker and "mesh" not in each.name]
    # The cooker's module opens a level only to prove a jump in it, or to build its mesh.
    cooker = [each.name for each in bound if each.name not in runtime] + [
        "gates_size",
        "gates_init",
        "gates_set",
        "level_size",
        "open_memory",
        "unpack_size",
        "unpack",
        "status_text",
        "get_level_info",
    ]
    # JavaScript reaches the batches through batches.c.
    exported = [name for name in runtime if "_batch" not in name] + ["cast_piece", "see_piece"]
    modules = {f"runtime{each}": [name for name in exported if dimensions_of(name) in (0, each)] for each in (2, 3)}
    for module, names in (*modules.items(), ("cooker", cooker)):
        files[f"{module}.exports"] = "\n".join(["_malloc", "_free", *(f"_cubby_{name}" for name in names)]) + "\n"
    return files


def python_files() -> dict[str, str]:
    return {"_api.py": "# " + NOTICE + write_module(*plan_calls(read_headers(struct.calcsize("P"))))}


def main() -> None:
    makers = {"typescript": typescript_files, "python": python_files}
    if len(sys.argv) != 3 or sys.argv[1] not in makers:
        sys.exit(__doc__)
    folder = Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in makers[sys.argv[1]]().items():
        # A file that is written again is linked again, which is slow.
        path = folder / name
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
