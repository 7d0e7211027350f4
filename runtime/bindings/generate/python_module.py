"""Writes the Python package's typed classes, and the tables by which it copies structs and calls functions."""

import keyword
from typing import Iterator

from calls import Argument, Call, counting_member, filled_lists
from headers import Declaration, Headers
from records import HANDLES, NUMBER_SIZES, REQUIRED, UNKNOWN_BY_DEFAULT, VECTORS, Member, Record, Records
from records import class_name, number_type

PREAMBLE = """from __future__ import annotations

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import count, takewhile
from typing import NamedTuple, cast

from ._calling import Argument, Call, Handle, OpenLevel, declare_functions
from ._copying import NONE, Member, declare_record
"""


def safe(name: str) -> str:
    return name + "_" if keyword.iskeyword(name) or name == "field" else name


def docstring(doc: str, indent: str) -> Iterator[str]:
    if doc:
        yield f"{indent}{doc!r}"


def value_type(base: str, is_input: bool = False) -> str:
    if base in NUMBER_SIZES:
        return "bool" if base == "bool" else "float" if base in ("float", "double") else "int"
    return "Sequence[float]" if is_input and base in VECTORS else class_name(base)


def c_type(headers: Headers, each: Declaration) -> str:
    base = number_type(headers, each.base)
    if each.is_pointer:
        name = "ctypes.c_void_p"
    else:
        name = (
            f"ctypes.c_{base.removesuffix('_t')}" if base in NUMBER_SIZES else "None" if base == "void" else f"_{base}"
        )
    return f"{name} * {each.length}" if each.length else name


def declare_member(record: Record, member: Member) -> str:
    name, base = safe(member.name), member.base
    if member.kind in ("array", "list"):
        return f"{name}: Sequence[{value_type(base)}] = ()"
    if member.kind in ("handle", "optional"):
        return f"{name}: {class_name(base)} | None = None"
    if member.kind != "value":
        return f'{name}: bytes = b""' if member.kind == "bytes" else f'{name}: str = ""'
    if base in VECTORS:
        is_given = member.name in REQUIRED and "point" not in record.name and record.name.startswith(("ray", "trip"))
        zero = f"{class_name(base)}({', '.join('0' * (3 if base == 'vec3' else 2))})"
        return f"{name}: Sequence[float]" if is_given else f"{name}: Sequence[float] = {zero}"
    if base not in NUMBER_SIZES:
        return f"{name}: {class_name(base)} = field(default_factory={class_name(base)})"
    is_unknown = member.name in UNKNOWN_BY_DEFAULT or (record.name, member.name) == ("platformer", "agent")
    return f"{name}: {value_type(base)} = {'NONE' if is_unknown else 'False' if base == 'bool' else 0}"


def write_record(records: Records, record: Record) -> Iterator[str]:
    name = class_name(record.name)
    if record.name in VECTORS:
        yield f"class {name}(NamedTuple):"
        yield from (f"    {each.name}: {value_type(each.base)}" for each in record.members)
    else:
        yield f"@dataclass\nclass {name}:"
        yield from docstring(record.doc or f"cubby_{record.name}", "    ")
        for member in record.members:
            if member.kind != "workspace":
                yield "    " + declare_member(record, member)
                yield from docstring(member.doc, "    ")
    fields = ", ".join(
        f'("{each.name}", {c_type(records.headers, each)})' for each in records.headers.structs[record.name].fields
    )
    yield f"class _{record.name}(ctypes.Structure):\n    _fields_ = [{fields}]"
    members = [
        f'Member("{each.name}", "{safe(each.name)}", "{each.kind}", "{each.base}", {each.count.name if each.count else None!r}, {each.group})'
        for each in record.members
    ]
    yield f'declare_record("{record.name}", {name}, _{record.name}, [{", ".join(members)}])'


def subclass_name(call: Call) -> str:
    """A result that comes with lists has a class of its own."""
    has_dimension = call.function.name[-1] in "23"
    return "Found" + class_name(call.result) + (call.function.name[-1] if has_dimension else "")


def result_type(records: Records, call: Call) -> str:
    lists = filled_lists(records, call)
    if output := call.find("output"):
        return f"{value_type(output.base)} | None"
    if lists:
        return (
            subclass_name(call) if call.result in records.by_name else f"list[{value_type(next(iter(lists.values())))}]"
        )
    return {"status": "None", "void": "None", "string": "str"}.get(call.result) or value_type(call.result)


def parameter(argument: Argument) -> str:
    declared = "str" if argument.role == "string" else value_type(argument.base, True)
    if argument.role == "items":
        declared = f"Sequence[{declared}]"
    default = " = NONE" if argument.name == "cell" else " | None = None" if argument.is_optional else ""
    return f"{safe(argument.name)}: {declared}{default}"


def write_method(records: Records, call: Call) -> Iterator[str]:
    result = result_type(records, call)
    yield f"    def {call.method}({', '.join(['self', *map(parameter, call.given())])}) -> {result}:"
    yield from docstring(call.function.doc, "        ")
    values = [
        safe(each.name) if each in call.given() else "self" if each.base == call.owner else "None"
        for each in call.arguments
    ]
    made = f"self{'' if call.owner == 'level' else '.level'}._call(_{call.function.name}_call, {', '.join(values)})"
    yield f"        {made}" if result == "None" else f'        return cast("{result}", {made})'
    if (name := call.lists_all()) and (output := call.find("output")):
        yield f"    def {name}(self) -> list[{value_type(output.base)}]:\n        'All that {call.method}() describes.'"
        yield f"        return list(filter(None, takewhile(bool, map(self.{call.method}, count()))))"


def write_table(records: Records, call: Call) -> str:
    arguments = [
        f'Argument("{each.name}", "{each.role}", "{each.base}", {each.is_optional}, {each.is_changed})'
        for each in call.arguments
    ]
    has_lists = bool(filled_lists(records, call)) and call.result in records.by_name
    maker = subclass_name(call) if has_lists else class_name(call.result) if call.result in HANDLES else None
    counter = counting_member(records, call) if call.find("list") else None
    return f'_{call.function.name}_call = Call("{call.function.name}", "{call.result}", {maker}, {counter!r}, [{", ".join(arguments)}])'


def write_signatures(records: Records) -> Iterator[str]:
    """Those of the functions whose structs are all bound."""
    headers = records.headers
    yield "declare_functions({"
    for function in headers.functions.values():
        by_value = [each.base for each in (function.result, *function.parameters) if not each.is_pointer]
        if all(base in records.by_name or base not in headers.structs for base in by_value):
            types = ", ".join(
                "ctypes.c_void_p" if each.length else c_type(headers, each)
                for each in (function.result, *function.parameters)
            )
            yield f'    "{function.name}": ({function.is_cooker}, [{types}]),'
    yield "})"


def write_module(records: Records, calls: list[Call]) -> str:
    lines = [PREAMBLE]
    for enum in records.headers.enums.values():
        lines.append(f"class {class_name(enum.name)}(IntEnum):")
        lines.extend(f"    {'_' * name[0].isdigit()}{name} = {value}" for name, value in enum.values.items())
    for record in records.by_name.values():
        lines.extend(write_record(records, record))
    with_lists = {
        subclass_name(each): each for each in calls if filled_lists(records, each) and each.result in records.by_name
    }
    for name, call in with_lists.items():
        lines.append(f"@dataclass\nclass {name}({class_name(call.result)}):")
        lines.extend(
            f"    {listed}: Sequence[{value_type(item)}] = ()" for listed, item in filled_lists(records, call).items()
        )
    for owner in (*HANDLES, "level"):
        lines.append(
            "class Queries(OpenLevel):"
            if owner == "level"
            else f'class {class_name(owner)}(Handle):\n    kind = "{owner}"'
        )
        lines.extend(line for call in calls if call.owner == owner for line in write_method(records, call))
    lines.extend(write_table(records, call) for call in calls)
    lines.extend(write_signatures(records))
    names = [*records.headers.enums, *records.by_name, *HANDLES]
    lines.append(f"__all__ = {[*map(class_name, names), *with_lists]!r}")
    return "\n".join(lines) + "\n"
