"""Writes the TypeScript types of the public structs, and straight-line code that copies them to and from memory."""

from typing import Iterator

from records import REQUIRED, UNKNOWN_BY_DEFAULT, VECTORS, Member, Record, Records, class_name

ACCESSORS = {"int8_t": "I8", "uint8_t": "U8", "int16_t": "I16", "uint16_t": "U16", "int32_t": "I32", "uint32_t": "U32"}
ACCESSORS |= {"float": "F32", "double": "F64", "bool": "Bool", "uint64_t": "U64"}

# An engine makes an object of such a number when it passes through a call, so these are copied without one.
UNBOXED = {"float": "Float32", "uint32_t": "Uint32"}


def camel(name: str) -> str:
    return name[0] + name.title().replace("_", "")[1:]


def comment(doc: str, indent: str = "") -> str:
    return f"{indent}/** {doc.replace('*/', '* /')} */\n" if doc else ""


def value_type(base: str, is_input: bool = False) -> str:
    if base in ACCESSORS:
        return "boolean" if base == "bool" else "bigint" if "64" in base else "number"
    return class_name(base) + ("Input" if is_input and base not in VECTORS else "")


def member_type(member: Member, is_input: bool) -> str:
    if member.kind in ("array", "list"):
        return ("readonly " if is_input else "") + value_type(member.base, is_input) + "[]"
    if member.kind == "handle":
        return f'Handle<"{member.base}">'
    plain = {"string": "string", "text": "string", "bytes": "Uint8Array"}
    return plain.get(member.kind) or value_type(member.base, is_input)


def is_readable(member: Member) -> bool:
    return member.kind not in ("handle", "workspace", "optional")


def is_required(record: Record, member: Member) -> bool:
    return record.name in VECTORS or (member.name in REQUIRED and member.base in VECTORS and "point" not in record.name)


def read_value(base: str, at: str, old: str) -> str:
    if base in UNBOXED:
        return f"m.view.get{UNBOXED[base]}({at}, true)"
    return f"get{ACCESSORS[base]}(m, {at})" if base in ACCESSORS else f"read{class_name(base)}(m, {at}, {old})"


def write_value(base: str, at: str, value: str, name: str) -> str:
    if base in UNBOXED:
        is_sound = f'typeof {value} === "number"' + (f" && {value} >>> 0 === {value}" if base == "uint32_t" else "")
        return (
            f'm.view.set{UNBOXED[base]}({at}, {is_sound} ? {value} : check{ACCESSORS[base]}({value}, "{name}"), true)'
        )
    return f'{"put" + ACCESSORS[base] if base in ACCESSORS else "write" + class_name(base)}(m, {at}, {value}, "{name}")'


def codec(base: str, verb: str) -> str:
    return {"read": "get", "write": "put"}[verb] + ACCESSORS[base] if base in ACCESSORS else verb + class_name(base)


def read_member(records: Records, member: Member) -> str:
    at, old = f"at + {member.offset}", f"out.{camel(member.name)}"
    if member.kind == "value":
        return read_value(member.base, at, old)
    if member.kind == "string":
        return f"m.readString(getU32(m, {at}))"
    count = f"getU32(m, at + {member.count.offset if member.count else member.offset + 4})"
    if member.kind in ("bytes", "text"):
        return f"m.read{member.kind.title()}(getU32(m, {at}), {count})"
    if member.kind == "array":
        start, count = at, f"Math.min({count}, {member.length})" if member.count else str(member.length)
    else:
        start, count = f"getU32(m, {at})", f"{member.group} * {count}"
    return f"readList(m, {start}, {count}, {records.measure(member.base)[0]}, {codec(member.base, 'read')}, {old})"


def write_member(records: Records, member: Member) -> str:
    at, name = f"at + {member.offset}", camel(member.name)
    value = f"value.{name}"
    size = records.measure(member.base)[0] if member.kind in ("array", "list", "optional") else 0
    count_at = f"at + {member.count.offset if member.count else member.offset + 4}"
    if member.kind == "value":
        return write_value(member.base, at, value, name)
    if member.kind == "array":
        return f'writeItems(m, {at}, {value}, {member.length}, {size}, {codec(member.base, "write")}, "{name}")'
    if member.kind == "bytes":
        return f'm.putRange({at}, m.takeBytes({value}, "{name}"), {count_at}, {value}.length)'
    if member.kind == "list":
        items = f'takeItems(m, {value}, {size}, {codec(member.base, "write")}, "{name}")'
        return f"m.putRange({at}, {items}, {count_at}, Math.floor({value}.length / {member.group}))"
    if member.kind == "handle":
        return f'm.putAddress({at}, m.addressOf({value}, "{member.base}"))'
    if member.kind == "optional":
        return f'm.putAddress({at}, takeRecord(m, {value}, {size}, {codec(member.base, "write")}, "{name}"))'
    return f'm.putAddress({at}, m.takeString({value}, "{name}"))'


def write_types(record: Record) -> Iterator[str]:
    name = class_name(record.name)
    yield f"{comment(record.doc)}export interface {name} {{"
    for member in filter(is_readable, record.members):
        yield f"{comment(member.doc, '  ')}  {camel(member.name)}: {member_type(member, False)};"
    yield "}"
    if record.name not in VECTORS:
        yield f"/** {name} as it is given: what is left out is zero. */\nexport interface {name}Input {{"
        for member in record.members:
            mark = "" if is_required(record, member) else "?"
            if member.kind != "workspace":
                yield f"{comment(member.doc, '  ')}  {camel(member.name)}{mark}: {member_type(member, True)};"
        yield "}"


def write_codecs(records: Records, record: Record) -> Iterator[str]:
    name = class_name(record.name)
    yield f"export function read{name}(m: Memory, at: number, out = {{}} as {name}): {name} {{"
    for member in filter(is_readable, record.members):
        yield f"  out.{camel(member.name)} = {read_member(records, member)};"
    yield "  return out;\n}"
    yield f"export function write{name}(m: Memory, at: number, value: {value_type(record.name, True)}, name: string): void {{"
    yield "  expectObject(value, name);"
    for member in record.members:
        is_unknown = member.name in UNKNOWN_BY_DEFAULT or (record.name, member.name) == ("platformer", "agent")
        if member.kind == "workspace":
            yield f'  m.putAddress(at + {member.offset}, m.workspace("{member.base}"));'
        elif is_required(record, member):
            yield f"  {write_member(records, member)};"
        else:
            otherwise = f" else m.putAddress(at + {member.offset}, NONE);" if is_unknown else ""
            yield f"  if (value.{camel(member.name)} !== undefined) {write_member(records, member)};{otherwise}"
    yield "}"


def write_records(records: Records) -> tuple[str, str]:
    """The module of types and enums, and the module that copies them."""
    types = ['import type { Handle } from "./memory.js";']
    for enum in records.headers.enums.values():
        values = ", ".join(f"{name.title().replace('_', '')}: {value}" for name, value in enum.values.items())
        types.append(f"{comment(enum.doc)}export const {class_name(enum.name)} = {{ {values} }} as const;")
    names = ", ".join(sorted({value_type(name, given) for name in records.by_name for given in (False, True)}))
    accessors = ", ".join(f"get{each}, put{each}" for each in ACCESSORS.values())
    codecs = [
        f'import type {{ {names} }} from "./types.js";',
        'import { type Memory, NONE } from "./memory.js";',
        f'import {{ {accessors}, checkF32, checkU32, expectObject, readList, takeItems, takeRecord, writeItems }} from "./values.js";',
    ]
    for record in records.by_name.values():
        types.extend(write_types(record))
        codecs.extend(write_codecs(records, record))
        offsets = ", ".join(f"{camel(name)}: {offset}" for name, offset in record.offsets.items())
        codecs.append(f"export const {record.name.upper()} = {{ bytes: {record.size}, at: {{ {offsets} }} }} as const;")
    return "\n".join(types) + "\n", "\n".join(codecs) + "\n"


def write_layout_check(records: Records) -> str:
    """C that compiles only if the compiler lays the structs out as the generator did."""
    lines = [f"#include <cubby/{name}.h>" for name in ("cubby", "inspect", "outline", "prove")]
    for record in records.by_name.values():
        lines.append(f'_Static_assert(sizeof(cubby_{record.name}) == {record.size}, "size");')
        for name, offset in record.offsets.items():
            lines.append(f'_Static_assert(offsetof(cubby_{record.name}, {name}) == {offset}, "offset");')
    return "\n".join(lines) + "\n"
