"""Turns each public function into a method, by the conventions that the headers keep."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from headers import Declaration, Function, Headers
from records import HANDLES, WORKSPACES, Records, number_type

# Each binding wraps these in code of its own.
BY_HAND = re.compile(
    r"open_memory|unpack(_size)?|level_size|version|status_text|raycast_batch[23]|line_of_sight_batch[23]"
    r"|visit_tiles|next_tile|(scratch|planner|jump_planner)_init|(scratch|planner|jump_planner|gates|bodies|tiles|field)_size"
    r"|cook_file|cook_result_free|inspect\w+|prove_jump|proof_free|outline_f\w+"
    r"|mesher_(size|init)|(measure|write)_mesh"
)

# These have no binding: the language has its own way, or they serve engines that are written in C.
LEFT_OUT = re.compile(
    r"open_file|close|raycast_columns[23]|coord_outline|get_vertices3|bitmap_\w+|\w+_pixels?2|get_wall_mesh|find_mesh_parts|viewer_\w+"
    r"|find_visible_cells|board_region|list_neighbours|count_steps|\w*move_range\w*|trace_route|find_attack_range"
    r"|\w*board_path\w*|cook_geometry[23]|cook_recipe"
)

OPTIONAL = ("options", "filter", "body_filter", "gates", "region", "shape")
UPDATED = ("mover2", "mover3", "platformer_state", "chase")

Role = Literal[
    "level",
    "workspace",
    "handle",
    "number",
    "string",
    "value",  # a struct by value
    "input",  # a struct by pointer
    "updated",  # one that the function changes
    "items",  # an array that it reads, or changes
    "count",  # of those
    "output",
    "list",  # an array that it fills
    "capacity",  # of that
    "index_lists",
    "memory",  # for a new handle
    "memory_size",
]
GIVEN: tuple[Role, ...] = ("handle", "number", "string", "value", "input", "updated", "items")


@dataclass(frozen=True)
class Argument:
    name: str
    role: Role
    base: str
    is_optional: bool = False
    is_changed: bool = False


@dataclass(frozen=True)
class Call:
    function: Function
    owner: str  # "level", or the handle that it is a method of
    method: str
    arguments: list[Argument]
    result: str  # a C number type, a struct, a handle, "status", "string" or "void"

    def find(self, role: Role) -> Argument | None:
        return next((each for each in self.arguments if each.role == role), None)

    def given(self) -> list[Argument]:
        """What the caller passes: what it must, then what it may, and last the cell."""
        passed = [each for each in self.arguments if each.role in GIVEN and each.base != self.owner]
        return sorted(passed, key=lambda each: (each.is_optional, each.name == "cell"))

    def lists_all(self) -> str | None:
        """The name of the method that lists what this one describes by index."""
        names = [each.name for each in self.given() if not each.is_optional]
        if self.owner != "level" or names != ["index"] or not self.find("output"):
            return None
        return "list_" + re.sub(r"([23]?)$", r"s\1", self.method.removeprefix("get_"), count=1)


def dimensions_of(name: str) -> int:
    """The kind of level that a function is for, or 0 if it serves both."""
    if name.endswith(("2", "3")):
        return int(name[-1])
    if re.search(r"_cub(_|$)|wall_side", name):
        return 3
    return 2 if re.search(r"jump_p|(steer|place|tick)_platformer|box2d|tile|coord|collider|pixel", name) else 0


def find_pointer_role(records: Records, each: Declaration, after: str, base: str) -> Role | None:
    if base == "level" or base in WORKSPACES or base in HANDLES:
        return "level" if base == "level" else "workspace" if base in WORKSPACES else "handle"
    if base in ("char", "void"):
        return "string" if base == "char" else "memory" if each.name == "memory" else None
    if base in ("index_list", "overlap_details"):
        return "index_lists"
    if after in ("count", "capacity"):
        return "items" if after == "count" else "list"
    if base not in records.headers.structs:
        return None
    return "input" if each.is_const else "updated" if base in UPDATED else "output"


def plan_argument(records: Records, function: Function, index: int, previous: Role | None) -> Argument:
    each = function.parameters[index]
    base = number_type(records.headers, each.base)
    after = function.parameters[index + 1].name if index + 1 < len(function.parameters) else ""
    following: dict[Role | None, Role] = {"items": "count", "list": "capacity", "memory": "memory_size"}
    role: Role | None = following.get(previous, "value" if base in records.headers.structs else "number")
    if each.is_pointer or each.length:
        role = None if each.length else find_pointer_role(records, each, after, base)
    if role is None:
        raise SystemExit(f"No convention covers `{each.name}` of cubby_{function.name}(). List it in calls.py.")
    if base in records.headers.structs:
        records.get(base)
    is_optional = (each.is_pointer and each.is_const and each.name in OPTIONAL) or (role, each.name) == (
        "number",
        "cell",
    )
    return Argument(each.name, role, base, is_optional, each.is_pointer and not each.is_const)


def plan_call(records: Records, function: Function) -> Call:
    arguments: list[Argument] = []
    for index in range(len(function.parameters)):
        arguments.append(plan_argument(records, function, index, arguments[-1].role if arguments else None))
    owner = next((handle for handle in HANDLES[:3] if handle in function.name.split("_")[:2]), "level")
    method = function.name if owner == "level" else function.name.replace(owner + "_", "")
    if method == "init":
        owner, method = "level", "create_" + owner
    result = "status" if function.result.base == "status" else number_type(records.headers, function.result.base)
    if result in records.headers.structs:
        records.get(result)
    arguments = [replace(each, is_optional=False) if each.base == owner else each for each in arguments]
    return Call(function, owner, method, arguments, "string" if result == "char" else result)


def plan_calls(headers: Headers) -> tuple[Records, list[Call]]:
    records = Records(headers)
    calls = []
    for name, function in headers.functions.items():
        if BY_HAND.fullmatch(name):
            for each in (function.result, *function.parameters):
                if each.base in headers.structs:
                    records.get(each.base)
        elif not LEFT_OUT.fullmatch(name):
            calls.append(plan_call(records, function))
    return records, calls


def counting_member(records: Records, call: Call) -> str | None:
    """The field of a call's result that gives the length of its list; None if the result is that length."""
    if call.result not in records.by_name:
        return None
    return next(name for name in records.get(call.result).offsets if name.endswith("_count"))


def index_lists(records: Records, argument: Argument) -> dict[str, int]:
    """Where the lists are that an argument stands for, by name."""
    if argument.base == "index_list":
        return {argument.name: 0}
    return {each.name: each.offset for each in records.get(argument.base).members if each.base == "index_list"}


def filled_lists(records: Records, call: Call) -> dict[str, str]:
    """The item type of each list that a call fills, by name."""
    if filled := call.find("list"):
        return {filled.name: filled.base}
    lists = call.find("index_lists")
    return {name: "uint32_t" for name in index_lists(records, lists)} if lists else {}
