"""Copies between Python's values and C's structs, by the generated tables.

Whatever comes from C is copied whole, so no result points into a level. Whatever goes to C is checked first, since
ctypes would cut a wrong number to size in silence.
"""

import ctypes
import dataclasses
import operator
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

NONE = 0xFFFFFFFF
"""The index of nothing: no cell, gate, object, layer or body."""


class Member(NamedTuple):
    c_name: str
    name: str
    kind: str
    base: str
    counter: str | None  # the C field that says how much of an array or a list is used
    group: int  # items for each that it counts


class Record(NamedTuple):
    made: type[Any]
    layout: type[ctypes.Structure]
    members: list[Member]


class Context(Protocol):
    """What one call holds on to, and finds its level's memory by."""

    level: int  # 0 in a call to the cooker, which takes NULL for no text

    def hold(self, memory: Any) -> int:
        ...

    def address_of(self, handle: object, kind: str) -> int:
        ...

    def workspace(self, kind: str) -> int:
        ...


RECORDS: dict[str, Record] = {}


def declare_record(name: str, made: type[Any], layout: type[ctypes.Structure], members: list[Member]) -> None:
    RECORDS[name] = Record(made, layout, members)


def c_type(base: str) -> Any:
    return RECORDS[base].layout if base in RECORDS else getattr(ctypes, "c_" + base.removesuffix("_t"))


def check_number(base: str, value: Any, name: str) -> float:
    if base == "bool":
        return bool(value)
    if base in ("float", "double"):
        if not hasattr(value, "__float__"):
            raise TypeError(f"{name} must be a number, not {type(value).__name__}")
        return float(value)
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    whole = operator.index(value)
    if c_type(base)(whole).value != whole:
        raise ValueError(f"{name} is {whole}, which a {base} cannot hold")
    return whole


def hold_text(context: Context, text: object, name: str) -> int:
    if not isinstance(text, str) or "\0" in text:
        raise TypeError(f"{name} must be a string, with no zero character")
    return context.hold(ctypes.create_string_buffer(text.encode()))


def aligned_copy(contents: bytes) -> ctypes.Array[ctypes.c_uint64]:
    memory = (ctypes.c_uint64 * (len(contents) // 8 + 1))()
    ctypes.memmove(memory, contents, len(contents))
    return memory


def to_items(context: Context, base: str, values: Sequence[Any], name: str) -> Any:
    items = [to_c(context, base, value, name) for value in values]
    return (c_type(base) * len(items))(*items)


def write_member(context: Context, struct: Any, member: Member, value: Any) -> None:
    kind, base, name = member.kind, member.base, member.name
    if kind == "value":
        setattr(struct, member.c_name, to_c(context, base, value, name))
    elif kind == "array":
        getattr(struct, member.c_name)[: len(value)] = [to_c(context, base, item, name) for item in value]
    elif kind == "workspace":
        setattr(struct, member.c_name, context.workspace(base))
    elif (value is None and kind != "string") or (
        kind in ("string", "bytes") and value in ("", b"") and context.level == 0
    ):
        return
    elif kind == "list":
        items = to_items(context, base, value, name)
        setattr(struct, member.c_name, context.hold(items))
        setattr(struct, str(member.counter), len(items) // member.group)
    elif kind == "bytes":
        contents = memoryview(value).tobytes()
        setattr(struct, member.c_name, (context.hold(aligned_copy(contents)), len(contents)))
    elif kind == "string":
        setattr(struct, member.c_name, hold_text(context, value, name))
    elif kind == "handle":
        setattr(struct, member.c_name, context.address_of(value, base))
    else:
        setattr(struct, member.c_name, context.hold(to_c(context, base, value, name)))


def to_c(context: Context, base: str, value: Any, name: str) -> Any:
    if base not in RECORDS:
        return check_number(base, value, name)
    made, layout, members = RECORDS[base]
    if issubclass(made, tuple):
        if not hasattr(value, "__len__") or len(value) != len(members):
            raise TypeError(f"{name} must be {len(members)} numbers, such as a tuple")
        return layout(*(check_number(member.base, value[i], name) for i, member in enumerate(members)))
    if not isinstance(value, made):
        raise TypeError(f"{name} must be a cubby.{made.__name__}, not {type(value).__name__}")
    struct = layout()
    for member in members:
        write_member(context, struct, member, getattr(value, member.name, None))
    return struct


def read_text(address: int | None) -> str:
    return ctypes.string_at(address).decode(errors="replace") if address else ""


def read_member(struct: Any, member: Member) -> Any:
    value = getattr(struct, member.c_name)
    count = getattr(struct, member.counter) * member.group if member.counter else None
    if member.kind == "value":
        return from_c(member.base, value)
    if member.kind == "array":
        return [from_c(member.base, item) for item in value[:count]]
    if member.kind == "list":
        items = (c_type(member.base) * count).from_address(value) if value and count else ()
        return [from_c(member.base, item) for item in items]
    if member.kind == "string":
        return read_text(value)
    if member.kind in ("bytes", "text"):
        address, size = (value, count) if member.counter else (value.data, value.size)
        contents = ctypes.string_at(address, size or 0) if address else b""
        return contents if member.kind == "bytes" else contents.decode(errors="replace")
    return None


def from_c(base: str, value: Any, made: type[Any] | None = None) -> Any:
    """`made` may be a subclass of the record's own class."""
    if base not in RECORDS:
        return value
    record = RECORDS[base]
    return (made or record.made)(*(read_member(value, each) for each in record.members if each.kind != "workspace"))


def update(target: Any, base: str, struct: Any) -> None:
    fresh = from_c(base, struct)
    for each in dataclasses.fields(fresh):
        setattr(target, each.name, getattr(fresh, each.name))
