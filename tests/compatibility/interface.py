"""Reads what a release shows to the outside: its headers' layout, its flags and codes, and the keys of its JSON."""

import json
import os
import re
import subprocess
from pathlib import Path
from typing import Iterator

COMPILER = os.environ.get("CC", "cc")


def include_flags(root: Path) -> list[str]:
    return [f"-I{root}/runtime/include", f"-I{root}/cooker/include"]


def layout_program(root: Path) -> str:
    """Prints every size, offset and constant of the headers in `root`, and declares their functions again."""
    headers = sorted(root.glob("*/include/cubby/*.h"))
    text = re.sub(r"//.*", "", "".join(header.read_text(encoding="utf-8") for header in headers))
    numbers = re.findall(r"^#define (CUBBY_(?!VERSION)\w+) +[(\dU]", text, re.M)
    for body in re.findall(r"\benum (?:\w+ )?\{(.*?)\}", text, re.S):
        numbers += re.findall(r"^ *(CUBBY_\w+)", body, re.M)
    for name, body in re.findall(r"^typedef struct (\w+) \{(.*?)^\}", text, re.M | re.S):
        numbers += [f"sizeof({name})", f"_Alignof({name})"]
        for field in re.findall(r"^    \w[\w *]*?(\w+)(?:\[\w+\])*;", body, re.M):
            if not field.startswith("reserved"):
                numbers += [f"offsetof({name}, {field})", f"sizeof((({name} *)0)->{field})"]
    lines = ["#include <stdio.h>", *(f"#include <cubby/{header.name}>" for header in headers)]
    lines += re.findall(r"^CUBBY_API [^;]*;", text, re.M)
    lines += ["int main(void) {", *(f'printf("{each} %lld\\n", (long long)({each}));' for each in numbers), "}"]
    return "\n".join(lines)


def read_layout(program: str, root: Path, work: Path) -> list[str]:
    """What `program` prints when it is built against the headers in `root`."""
    binary = work / "layout"
    command = [COMPILER, "-std=c11", *include_flags(root), "-x", "c", "-", "-o", str(binary)]
    subprocess.run(command, input=program, text=True, check=True)
    return subprocess.check_output([binary], text=True).splitlines()


def ask(cubby: Path, *words: str) -> str:
    return subprocess.check_output([str(cubby), *words], text=True)


def read_flags(cubby: Path) -> Iterator[str]:
    for command in re.findall(r"^  (\w+)  ", ask(cubby, "--help"), re.M):
        for line in re.findall(r"^  (-.*?)(?:  |$)", ask(cubby, command, "--help"), re.M):
            yield from (f"cubby {command} {flag}" for flag in re.findall(r"(?<!\w)--?[\w-]+", line))


def read_codes(cubby: Path) -> Iterator[str]:
    yield from (f"code {code}" for code in re.findall(r"^[a-z]\S+", ask(cubby, "explain"), re.M))


def key_paths(value: object, path: str) -> Iterator[str]:
    """Each key with the type of its value. A null may become anything."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from key_paths(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from key_paths(inner, f"{path}[]")
    elif value is not None:
        yield f"{path} is {'a number' if type(value) in (int, float) else type(value).__name__}"


def read_keys(output: str) -> Iterator[str]:
    """Of output that is one JSON object, or one a line."""
    decoder = json.JSONDecoder()
    rest, index = output.lstrip(), 0
    while rest.startswith("{"):
        value, end = decoder.raw_decode(rest)
        yield from key_paths(value, f"answer {index}")
        rest, index = rest[end:].lstrip(), index + 1


def schema_words(schema: object) -> Iterator[str]:
    if isinstance(schema, dict):
        yield from (f"key {key}" for key in schema.get("properties", {}) if isinstance(key, str))
        yield from (f"value {value}" for value in schema.get("enum", []))
    for inner in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else []:
        yield from schema_words(inner)


def read_settings(root: Path) -> Iterator[str]:
    for path in sorted(root.glob("formats/schemas/*.json")):
        yield from (f"{path.name}: {word}" for word in schema_words(json.loads(path.read_bytes())))
