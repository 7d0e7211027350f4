"""Writes the TypeScript classes whose methods call the runtime.

WebAssembly's C convention passes a struct by pointer, and returns one through a further first argument.
"""

from typing import Iterator

from calls import Argument, Call, counting_member, dimensions_of, filled_lists, index_lists
from records import HANDLES, Records, class_name
from typescript_records import ACCESSORS, camel, codec, comment, value_type


def type_name(base: str, is_input: bool = False) -> str:
    return value_type(base, is_input) if base in ACCESSORS else "T." + value_type(base, is_input)


def codec_name(base: str, verb: str) -> str:
    return ("V." if base in ACCESSORS else "C.") + codec(base, verb)


def parameter(argument: Argument) -> str:
    if argument.role == "handle":
        declared = class_name(argument.base)
    elif argument.role == "items":
        declared = f"ArrayLike<{type_name(argument.base, True)}>"
    else:
        declared = "string" if argument.role == "string" else type_name(argument.base, True)
    return f"{camel(argument.name)}{'?' if argument.is_optional else ''}: {declared}"


def result_type(records: Records, call: Call) -> str:
    lists = {camel(name): type_name(base) + "[]" for name, base in filled_lists(records, call).items()}
    if output := call.find("output"):
        return f"{type_name(output.base)} | undefined"
    if call.result in records.by_name:
        return type_name(call.result) + "".join(f" & {{ {name}: {items} }}" for name, items in lists.items())
    if lists:
        return next(iter(lists.values()))
    if call.result in HANDLES:
        return class_name(call.result)
    return {"status": "void", "void": "void", "string": "string"}.get(call.result) or type_name(call.result)


def pass_given(records: Records, call: Call, argument: Argument) -> str:
    name = camel(argument.name)
    if argument.role == "handle":
        value = "this" if argument.base == call.owner else name
        passed = f'm.addressOf({value}, "{argument.base}")'
    elif argument.role == "number":
        passed = f'V.check{ACCESSORS[argument.base]}({name}, "{name}")'
    elif argument.role == "string":
        passed = f'm.takeString({name}, "{name}")'
    else:
        take = "takeItems" if argument.role == "items" else "takeRecord"
        passed = (
            f'V.{take}(m, {name}, {records.measure(argument.base)[0]}, {codec_name(argument.base, "write")}, "{name}")'
        )
    absent = "NONE" if argument.name == "cell" else "0"
    return f"{name} === undefined ? {absent} : {passed}" if argument.is_optional else passed


def pass_argument(records: Records, call: Call, index: int) -> str:
    argument = call.arguments[index]
    if argument.role in ("output", "list"):
        return f"m.take({records.measure(argument.base)[0]}{' * capacity' if argument.role == 'list' else ''})"
    if argument.role == "index_lists":
        offsets = ", ".join(map(str, index_lists(records, argument).values()))
        return f"V.takeIndexLists(m, {records.get(argument.base).size}, capacity, {offsets})"
    fixed = {
        "level": "m.level",
        "workspace": f'm.workspace("{argument.base}")',
        "count": f"{camel(call.arguments[index - 1].name)}.length",
        "capacity": "capacity",
        "memory": "m.keep(size)",
        "memory_size": "size",
    }
    return fixed.get(argument.role) or pass_given(records, call, argument)


def address(call: Call, argument: Argument) -> str:
    return f"a{call.arguments.index(argument)}"


def make_call(records: Records, call: Call) -> Iterator[str]:
    dimensions = dimensions_of(call.function.name)
    begin = f'beginIn({dimensions}, "{camel(call.method)}")' if dimensions else "begin()"
    yield f"const m = this{'' if call.owner == 'level' else '.level'}.{begin};"
    for index, argument in enumerate(call.arguments):
        if argument.role == "memory":
            sizer = records.headers.functions[f"{call.result}_size"]
            yield f"const size = m.exports.cubby_{sizer.name}({', '.join(f'a{i}' for i in range(len(sizer.parameters)))});"
        yield f"const a{index} = {pass_argument(records, call, index)};"
    passed = [f"a{index}" for index in range(len(call.arguments))]
    if call.result in records.by_name:
        yield f"const result = m.take({records.get(call.result).size});"
        yield f"m.exports.cubby_{call.function.name}({', '.join(['result', *passed])});"
    else:
        yield f"const result = m.exports.cubby_{call.function.name}({', '.join(passed)});"


def list_places(records: Records, call: Call) -> dict[str, tuple[str, str]]:
    """Where each list starts, and how long it is."""
    if filled := call.find("list"):
        member = counting_member(records, call)
        count = f"V.getU32(m, result + {records.get(call.result).offsets[member]})" if member else "result"
        return {filled.name: (address(call, filled), count)}
    lists = call.find("index_lists")
    if lists is None:
        return {}
    places = {
        name: f"V.getU32(m, {address(call, lists)} + {offset}" for name, offset in index_lists(records, lists).items()
    }
    return {name: (place + ")", place + " + 8)") for name, place in places.items()}


def take_back(records: Records, call: Call) -> Iterator[str]:
    name = camel(call.method)
    statuses = [(each.base, address(call, each)) for each in call.arguments if each.role == "updated"]
    for base, at in [*statuses, (call.result, "result")]:
        if base in records.by_name and "status" in records.get(base).offsets:
            yield f'm.check(V.getU8(m, {at} + {records.get(base).offsets["status"]}), "{name}");'
    for each in call.arguments:
        if each.role == "updated":
            yield f"{codec_name(each.base, 'read')}(m, {address(call, each)}, {camel(each.name)} as {type_name(each.base)});"
        elif each.role == "items" and each.is_changed:
            items = f"{camel(each.name)} as {type_name(each.base)}[]"
            size = records.get(each.base).size
            yield f"V.readList(m, {address(call, each)}, {camel(each.name)}.length, {size}, {codec_name(each.base, 'read')}, {items});"
    if call.result == "status":
        yield f'm.check(result, "{name}");'


def give_result(records: Records, call: Call) -> Iterator[str]:
    bases = filled_lists(records, call)
    reads = {
        camel(
            name
        ): f"V.readList(m, {start}, {count}, {records.measure(bases[name])[0]}, {codec_name(bases[name], 'read')}"
        for name, (start, count) in list_places(records, call).items()
    }
    if output := call.find("output"):
        yield f"return result !== 0 ? {codec_name(output.base, 'read')}(m, {address(call, output)}, out) : undefined;"
    elif call.result in records.by_name:
        yield f"const answer = {codec_name(call.result, 'read')}(m, result, out) as {result_type(records, call)};"
        yield from (f"answer.{name} = {read}, answer.{name});" for name, read in reads.items())
        yield "return answer;"
    elif reads:
        yield f"return {next(iter(reads.values()))}, out);"
    elif call.result in HANDLES:
        made = f'm.made(result, a{len(call.arguments) - 2}, "{camel(call.method)}")'
        yield f'return new {class_name(call.result)}(this, "{call.result}", {made});'
    elif call.result == "string":
        yield "return m.readString(result);"
    elif call.result == "uint64_t":
        yield "return BigInt.asUintN(64, result);"
    elif call.result not in ("status", "void"):
        yield "return result" + {"bool": " !== 0;", "uint32_t": " >>> 0;"}.get(call.result, ";")


def write_method(records: Records, call: Call) -> Iterator[str]:
    result = result_type(records, call)
    takes_out = "T." in result or "[]" in result
    parameters = [*map(parameter, call.given()), *([f"out?: {result}"] if takes_out else [])]
    yield f"{comment(call.function.doc, '  ')}  {camel(call.method)}({', '.join(parameters)}): {result} {{"
    lines = list(make_call(records, call))
    counts = [count for _, count in list_places(records, call).values()]
    if counts:
        # A list that did not fit is asked for again, with room for all of it.
        lines.append(f"const needed = Math.max({', '.join(counts)});")
        lines.append("if (needed > capacity) { capacity = needed; continue; }")
    lines += [*take_back(records, call), *give_result(records, call)]
    if counts:
        lines = ["for (let capacity = 32; ; ) {", *("  " + line for line in lines), "}"]
    yield from ("    " + line for line in lines)
    yield "  }"
    if (name := call.lists_all()) and (output := call.find("output")):
        yield f"  /** All that {camel(call.method)}() describes. */\n  {camel(name)}(): {type_name(output.base)}[] {{"
        yield f"    return V.listAll((index) => this.{camel(call.method)}(index));\n  }}"


def write_exports(records: Records) -> str:
    """The type of the WebAssembly module's functions."""
    lines = ["export interface Exports {"]
    for function in records.headers.functions.values():
        wide = [not each.is_pointer and each.base in ("uint64_t", "mask") for each in function.parameters]
        is_record = function.result.base in records.headers.structs and not function.result.is_pointer
        listed = [
            f"a{index}: {'bigint' if is_wide else 'number'}" for index, is_wide in enumerate([False] * is_record + wide)
        ]
        lines.append(
            f"  cubby_{function.name}({', '.join(listed)}): {'bigint' if function.result.base == 'mask' else 'number'};"
        )
    return "\n".join(lines) + "\n}\n"


def write_classes(records: Records, calls: list[Call]) -> str:
    lines = [
        'import * as C from "./codecs.js";',
        'import { Handle, NONE } from "./memory.js";',
        'import { OpenLevel } from "./open-level.js";',
        'import type * as T from "./types.js";',
        'import * as V from "./values.js";',
    ]
    for owner in (*HANDLES, "level"):
        base = "OpenLevel" if owner == "level" else f'Handle<"{owner}">'
        lines.append(f"export class {'Queries' if owner == 'level' else class_name(owner)} extends {base} {{")
        for call in calls:
            lines.extend(write_method(records, call) if call.owner == owner else [])
        lines.append("}")
    return "\n".join(lines) + "\n"
