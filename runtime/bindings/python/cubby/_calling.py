"""Calls the C functions by the generated tables, and owns the memory that they work in.

All of that memory is Python's, and each call holds what it uses. So closing a level only lets go of it, and is safe
even while another thread is in a batch. Other calls keep the interpreter lock, so threads never share a scratch.
"""

from __future__ import annotations

import ctypes
import sys
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from ._copying import RECORDS, aligned_copy, c_type, from_c, hold_text, read_text, to_c, to_items, update

SUFFIX = {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")
FUNCTIONS: dict[str, Any] = {}


class CubbyError(Exception):
    """A call that could not be answered. Its message says what to do."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


class Argument(NamedTuple):
    name: str
    role: str
    base: str
    is_optional: bool
    is_changed: bool


class Call(NamedTuple):
    name: str
    result: str
    made: type[Any] | None  # the class of a result that has lists, or of a new handle
    counter: str | None  # the field of the result that gives a list's length
    arguments: list[Argument]


def declare_functions(signatures: dict[str, tuple[bool, list[Any]]]) -> None:
    """Each has whether it is the cooker's, and its result's type before those of its parameters."""
    runtime, cooker = (str(Path(__file__).with_name(name + SUFFIX)) for name in ("libcubby", "libcubby_cook"))
    locking, unlocking, cooking = ctypes.PyDLL(runtime), ctypes.CDLL(runtime), ctypes.CDLL(cooker)
    for name, (is_cooker, types) in signatures.items():
        function = (cooking if is_cooker else unlocking if "batch" in name else locking)["cubby_" + name]
        function.restype, function.argtypes = types[0], types[1:]
        FUNCTIONS[name] = function


def check_status(status: int, name: str) -> None:
    if status != 0:
        raise CubbyError(f"{name}(): {read_text(FUNCTIONS['status_text'](status))}", status)


def allocate(size: int) -> ctypes.Array[ctypes.c_uint64]:
    return (ctypes.c_uint64 * (size // 8 + 1))()


class Blob:
    """A verified level, with the memory that it lies in."""

    def __init__(self, contents: bytes) -> None:
        self.memory = [allocate(FUNCTIONS["level_size"]()), aligned_copy(contents)]
        self.address = ctypes.addressof(self.memory[0])
        self.workspaces: dict[str, int] = {}
        check_status(FUNCTIONS["open_memory"](self.address, self.memory[1], len(contents), None), "open")
        if size := FUNCTIONS["unpack_size"](self.address):
            self.memory.append(allocate(size))
            check_status(FUNCTIONS["unpack"](self.address, self.memory[-1], size), "open")


class Frame:
    """The memory of one call."""

    def __init__(self, blob: Blob | None = None) -> None:
        self.blob = blob
        self.level = blob.address if blob else 0
        self.held: list[object] = []

    def hold(self, memory: Any) -> int:
        self.held.append(memory)
        return ctypes.addressof(memory)

    def address_of(self, handle: object, kind: str) -> int:
        if not isinstance(handle, Handle) or handle.kind != kind:
            raise TypeError(f"{kind} must be made by the level, as with level.create_gates()")
        if handle._frame.blob is not self.blob:
            raise CubbyError(f"these {kind} belong to another level; make new ones from this level")
        self.held.append(handle)
        return handle._address

    def workspace(self, kind: str) -> int:
        assert self.blob
        if kind not in self.blob.workspaces:
            size = FUNCTIONS[kind + "_size"](self.level)
            memory = allocate(size)
            self.blob.memory.append(memory)
            self.blob.workspaces[kind] = FUNCTIONS[kind + "_init"](self.level, memory, size)
        return self.blob.workspaces[kind]


class Handle:
    """State that belongs to one level. It keeps the memory of the call that made it, which it may point into."""

    kind: ClassVar[str]

    def __init__(self, level: OpenLevel, frame: Frame, address: int) -> None:
        self.level = level
        self._frame = frame
        self._address = address


def index_lists(argument: Argument, struct: Any) -> dict[str, Any]:
    if argument.base == "index_list":
        return {argument.name: struct}
    return {
        each.name: getattr(struct, each.c_name) for each in RECORDS[argument.base].members if each.base == "index_list"
    }


def pass_argument(frame: Frame, call: Call, passed: list[Any], value: Any, capacity: int) -> Any:
    name, role, base, is_optional, _ = argument = call.arguments[len(passed)]
    if value is None and is_optional and role != "number":
        return None
    if role in ("number", "value", "input", "updated"):
        return to_c(frame, base, value, name)
    if role in ("output", "list"):
        return c_type(base)() if role == "output" else (c_type(base) * capacity)()
    if role == "index_lists":
        struct = c_type(base)()
        for each in index_lists(argument, struct).values():
            each.items, each.capacity = frame.hold((ctypes.c_uint32 * capacity)()), capacity
        return struct
    if role == "memory":
        sizer = FUNCTIONS[call.result + "_size"]
        return allocate(sizer(*by_address(frame, call, passed)[: len(sizer.argtypes)]))
    if role in ("count", "capacity", "memory_size"):
        return ctypes.sizeof(passed[-1]) if role == "memory_size" else len(passed[-1])
    if role in ("string", "items"):
        return hold_text(frame, value, name) if role == "string" else to_items(frame, base, value, name)
    return (
        frame.level
        if role == "level"
        else frame.workspace(base)
        if role == "workspace"
        else frame.address_of(value, base)
    )


def by_address(frame: Frame, call: Call, passed: list[Any]) -> list[Any]:
    return [
        frame.hold(value) if argument.role != "value" and isinstance(value, (ctypes.Structure, ctypes.Array)) else value
        for argument, value in zip(call.arguments, passed)
    ]


def find_lists(call: Call, passed: list[Any], result: Any) -> dict[str, tuple[str, int, int]]:
    """The item type, the address and the full length of each list that was filled."""
    for argument, value in zip(call.arguments, passed):
        if argument.role == "list":
            return {
                argument.name: (
                    argument.base,
                    ctypes.addressof(value),
                    getattr(result, call.counter) if call.counter else result,
                )
            }
        if argument.role == "index_lists":
            return {name: ("uint32_t", each.items, each.count) for name, each in index_lists(argument, value).items()}
    return {}


def take_back(call: Call, values: tuple[Any, ...], passed: list[Any], result: Any) -> None:
    check_status(getattr(result, "status", 0), call.name)
    for argument, value, struct in zip(call.arguments, values, passed):
        if argument.role == "updated":
            check_status(getattr(struct, "status", 0), call.name)
            update(value, argument.base, struct)
        elif argument.role == "items" and argument.is_changed:
            for item, each in zip(value, struct):
                update(item, argument.base, each)
    check_status(result if call.result == "status" else 0, call.name)


class OpenLevel:
    def __init__(self, contents: bytes) -> None:
        self._blob: Blob | None = Blob(contents)

    def close(self) -> None:
        """Lets go of the level. Results are copies, and stay good."""
        self._blob = None

    def _begin(self) -> Frame:
        frame = Frame(self._blob)
        if frame.blob is None:
            raise CubbyError("the level is closed; open it again")
        return frame

    def _call(self, call: Call, *values: Any, capacity: int = 32) -> object:
        frame = self._begin()
        passed: list[Any] = []
        for value in values:
            passed.append(pass_argument(frame, call, passed, value, capacity))
        result = FUNCTIONS[call.name](*by_address(frame, call, passed))
        places = find_lists(call, passed, result)
        if (needed := max((count for _, _, count in places.values()), default=0)) > capacity:
            return self._call(call, *values, capacity=needed)
        take_back(call, values, passed, result)
        lists = {
            name: [from_c(base, item) for item in (c_type(base) * count).from_address(at)]
            for name, (base, at, count) in places.items()
        }
        return self._answer(frame, call, passed, result, lists)

    def _answer(self, frame: Frame, call: Call, passed: list[Any], result: Any, lists: dict[str, list[Any]]) -> object:
        for argument, struct in zip(call.arguments, passed):
            if argument.role == "output":
                return from_c(argument.base, struct) if result else None
        if call.result in RECORDS:
            answer = from_c(call.result, result, call.made)
            for name, items in lists.items():
                setattr(answer, name, items)
            return answer
        if call.made:
            if not result:
                raise CubbyError(
                    f"{call.name}() cannot be done with these arguments; check its indices, sizes and places"
                )
            return call.made(self, frame, result)
        return next(iter(lists.values())) if lists else read_text(result) if call.result == "string" else result
