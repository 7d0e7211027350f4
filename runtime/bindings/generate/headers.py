"""Reads the structs, enums and functions of Cubby's public headers, which keep to a small part of C."""

import re
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
DOC = r"((?:^ *///.*\n)*)"


@dataclass(frozen=True)
class Declaration:
    """A field, a parameter or a result."""

    name: str
    base: str  # the type, without `const`, `*` or the prefix `cubby_`
    is_pointer: bool = False
    is_const: bool = False
    length: int = 0  # of an array
    doc: str = ""


@dataclass(frozen=True)
class Struct:
    name: str
    fields: list[Declaration]
    doc: str


@dataclass(frozen=True)
class Enum:
    name: str
    values: dict[str, int]  # without the prefix that they share
    doc: str


@dataclass(frozen=True)
class Function:
    name: str
    result: Declaration
    parameters: list[Declaration]
    doc: str
    is_cooker: bool


@dataclass
class Headers:
    pointer_size: int
    version: str = ""
    constants: dict[str, int] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    enums: dict[str, Enum] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)


def clean_doc(comment: str) -> str:
    return " ".join(re.sub(r"///<?", "", comment).split())


def evaluate(headers: Headers, expression: str) -> int:
    """A number, a constant, or several of those joined by `|`."""
    if choice := re.fullmatch(r"sizeof\(void \*\) == 8 \? (\d+) : (\d+)", expression):
        return int(choice[1 if headers.pointer_size == 8 else 2])
    value = 0
    for term in map(str.strip, expression.split("|")):
        value |= headers.constants[term] if term in headers.constants else int(term.rstrip("U"), 0)
    return value


def parse_declaration(headers: Headers, text: str, doc: str = "") -> Declaration:
    if callback := re.search(r"\(\*(\w+)\)", text):
        return Declaration(callback[1], "void", True)
    match = re.fullmatch(r"\s*(const )?(?:cubby_)?(\w+)\s*(\*?)\s*(\w*)(?:\[(.+)\])?\s*", text)
    if match is None:
        raise SystemExit(f"The generator cannot read the declaration `{text.strip()}`.")
    length = evaluate(headers, match[5]) if match[5] else 0
    return Declaration(match[4], match[2], bool(match[3]), bool(match[1]), length, clean_doc(doc))


def parse_enum(headers: Headers, name: str, body: str, doc: str) -> Enum:
    values: dict[str, int] = {}
    value = -1
    for constant, expression in re.findall(r"(CUBBY_\w+)(?: = ([^,]+))?,", re.sub(r"//.*", "", body)):
        value = evaluate(headers, expression) if expression else value + 1
        values[constant] = headers.constants[constant] = value
    words = [constant.split("_") for constant in values]
    shared = 1
    while all(len(each) > shared + 1 and each[shared] == words[0][shared] for each in words):
        shared += 1
    return Enum(name, {"_".join(each[shared:]): value for each, value in zip(words, values.values())}, clean_doc(doc))


def parse_header(headers: Headers, text: str, is_cooker: bool) -> None:
    if version := re.search(r'^#define CUBBY_VERSION "(.*)"', text, re.M):
        headers.version = version[1]
    for name, value in re.findall(r"^#define (CUBBY_\w+) (\d\w*)", text, re.M):
        headers.constants[name] = evaluate(headers, value)
    for doc, name, body in re.findall(DOC + r"typedef enum cubby_(\w+) \{\n((?: .*\n)*)\}", text, re.M):
        headers.enums[name] = parse_enum(headers, name, body, doc)
    for doc, name, body in re.findall(DOC + r"typedef struct cubby_(\w+) \{\n((?: .*\n|\n)*)\}", text, re.M):
        found = re.findall(r"((?:^ *///(?!<).*\n)*)^ *([^/\n][^;]*);((?:\s*///<.*)*)", body, re.M)
        fields = [parse_declaration(headers, line, above + beside) for above, line, beside in found]
        headers.structs[name] = Struct(name, fields, clean_doc(doc))
    doc = ""
    pattern = DOC + r"CUBBY_API ([^(;]*?)cubby_(\w+)\(([^;]*)\);(\n\n)?"
    for own_doc, result, name, listed, ends_group in re.findall(pattern, text, re.M):
        doc = clean_doc(own_doc) or doc
        parameters = [parse_declaration(headers, each) for each in listed.split(",") if each != "void"]
        headers.functions[name] = Function(name, parse_declaration(headers, result), parameters, doc, is_cooker)
        doc = "" if ends_group else doc


def read_headers(pointer_size: int) -> Headers:
    headers = Headers(pointer_size)
    for folder in ("runtime", "cooker"):
        for path in sorted((ROOT / folder / "include" / "cubby").glob("*.h")):
            parse_header(headers, path.read_text(encoding="utf-8"), folder == "cooker")
    return headers
