"""What each field of a public struct means to a binding, and where it lies."""

from dataclasses import dataclass
from typing import Literal

from headers import Declaration, Headers

NUMBER_SIZES = {"bool": 1, "char": 1, "int8_t": 1, "uint8_t": 1, "int16_t": 2, "uint16_t": 2, "int32_t": 4}
NUMBER_SIZES |= {"uint32_t": 4, "float": 4, "int64_t": 8, "uint64_t": 8, "double": 8}

# The caller's memory that a binding wraps in a class, and that which it keeps out of sight.
HANDLES = ("gates", "bodies", "tiles", "field")
WORKSPACES = ("scratch", "planner", "jump_planner")

# Structs of bare coordinates, of which none may be left out, and the fields that must be given.
VECTORS = ("vec2", "vec3", "coord")
REQUIRED = ("from", "to", "position", "center")

# A zero would be harmless in these, but "unknown" is what a caller who leaves them out means.
UNKNOWN_BY_DEFAULT = ("cell", "from_cell", "to_cell")

# The field that counts an array, where it is not the array's name in the singular with `_count`.
COUNTS = {"vertices": "vertex_count", "indices": "count", "blob": "blob_size", "ignored": "ignored_count"}
RENAMED = {"object": "level_object", "map": "level_map", "platformer_input": "platformer_controls"}

Kind = Literal["value", "array", "list", "string", "bytes", "text", "handle", "workspace", "optional"]


@dataclass(frozen=True)
class Member:
    name: str
    kind: Kind
    base: str  # a C number type, or a struct or handle
    offset: int
    doc: str
    length: int = 0  # of an array
    count: "Member | None" = None  # how much of an array or list is used
    group: int = 1  # items for each that `count` counts


@dataclass(frozen=True)
class Record:
    name: str
    size: int
    alignment: int
    members: list[Member]
    offsets: dict[str, int]  # of every field, hidden or not
    doc: str


def number_type(headers: Headers, base: str) -> str:
    """The plain C type of a number, or the base itself if it is none."""
    if base in headers.enums:
        return "uint32_t"
    return {"mask": "uint64_t", "size_t": f"uint{8 * headers.pointer_size}_t"}.get(base, base)


def class_name(base: str) -> str:
    return RENAMED.get(base, base).title().replace("_", "")


class Records:
    """Lays out the structs that are asked for, with those inside them first."""

    def __init__(self, headers: Headers) -> None:
        self.headers = headers
        self.by_name: dict[str, Record] = {}

    def measure(self, base: str, is_pointer: bool = False) -> tuple[int, int]:
        """The size and the alignment."""
        size = self.headers.pointer_size if is_pointer else NUMBER_SIZES.get(number_type(self.headers, base))
        return (size, size) if size else (self.get(base).size, self.get(base).alignment)

    def get(self, name: str) -> Record:
        if name not in self.by_name:
            self.by_name[name] = self.lay_out(name)
        return self.by_name[name]

    def lay_out(self, name: str) -> Record:
        struct = self.headers.structs[name]
        offsets: dict[str, int] = {}
        end, widest = 0, 1
        for each in struct.fields:
            size, alignment = self.measure(each.base, each.is_pointer)
            offsets[each.name] = -(-end // alignment) * alignment
            end, widest = offsets[each.name] + size * (each.length or 1), max(widest, alignment)
        by_name = {each.name: each for each in struct.fields}
        members = [member for each in struct.fields if (member := self.describe(each, by_name, offsets))]
        counts = {member.count.name for member in members if member.count and member.kind != "array"}
        shown = [member for member in members if member.name not in counts]
        return Record(name, -(-end // widest) * widest, widest, shown, offsets, struct.doc)

    def find_count(self, each: Declaration, fields: dict[str, Declaration], offsets: dict[str, int]) -> Member | None:
        name = COUNTS.get(each.name, each.name.removesuffix("s") + "_count")
        if name not in fields:
            return None
        return Member(name, "value", number_type(self.headers, fields[name].base), offsets[name], "")

    def describe(self, each: Declaration, fields: dict[str, Declaration], offsets: dict[str, int]) -> Member | None:
        """None for a field that the binding leaves zero, or fills by itself."""
        base = number_type(self.headers, each.base)
        count = self.find_count(each, fields, offsets)
        kind: Kind | None = None
        if each.name.startswith("reserved") or base == "allocator":
            return None
        if not each.is_pointer:
            kind = "array" if each.length else "bytes" if base == "bytes" else "text" if base == "text" else "value"
        elif base == "char" and not each.length:
            kind = "string"
        elif base in HANDLES or base in WORKSPACES:
            kind = "handle" if base in HANDLES else "workspace"
        elif count:
            kind = "bytes" if base == "void" else "list"
        elif base.endswith("_options"):
            kind = "optional"
        if kind in ("list", "optional"):
            self.measure(base)
        group = 3 if each.name == "triangles" else 1
        return Member(each.name, kind, base, offsets[each.name], each.doc, each.length, count, group) if kind else None
