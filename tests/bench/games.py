"""Times `cubby check` on generated games of growing size, and on a level with many spawns and goals.

Usage: games.py CUBBY
"""

import json
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

SIDE = 40  # tiles
Thing = dict[str, object]


def thing(column: int, row: int, kind: str = "", **properties: str) -> Thing:
    listed = [{"name": name, "type": "string", "value": value} for name, value in properties.items()]
    return {"type": kind, "x": 16 * column, "y": 16 * row, "width": 16, "height": 16, "properties": listed}


def write_map(path: Path, side: int, things: list[Thing]) -> None:
    """A walled room with pillars on some even tiles, so that every odd row and column is free."""
    chance = random.Random(path.name)
    tiles = [int(min(x, y) == 0 or max(x, y) == side - 1 or (x % 2 == y % 2 == 0 and chance.random() < 0.2))
             for y in range(side) for x in range(side)]
    size = {"width": side, "height": side}
    grid = {"tilewidth": 16, "tileheight": 16}
    objects = [dict(item, id=number) for number, item in enumerate(things, 1)]
    path.write_text(json.dumps({
        "type": "map", "orientation": "orthogonal", **size, **grid,
        "tilesets": [{"firstgid": 1, "name": "t", "tilecount": 1, "columns": 1, **grid}],
        "layers": [{"type": "tilelayer", "name": "collision", "data": tiles, **size},
                   {"type": "objectgroup", "name": "things", "objects": objects}]}))


def write_game(folder: Path, count: int) -> None:
    """A row of maps with warps both ways. Every tenth has a key, and a gate over the warp onward."""
    for number in range(count):
        things = [thing(3, 3, "spawn"), thing(5, 3, "goal" if number == count - 1 else "")]
        things += [thing(1, 1, warp=f"{number - 1}.tmj")] if number > 0 else []
        things += [thing(31, 31, warp=f"{number + 1}.tmj")] if number < count - 1 else []
        if number % 10 == 0:
            things += [thing(9, 9, key=f"k{number}"), thing(31, 31, gate="door", needs=f"k{number}")]
        write_map(folder / f"{number}.tmj", SIDE, things)
    (folder / "cubby.json").write_text('{"start": "0.tmj", "agents": {"hero": {"radius": 6}}}')


def write_crowd(folder: Path, count: int) -> None:
    kinds = ["spawn", "goal"] * count
    write_map(folder / "a.tmj", 100, [thing(1 + n % 49 * 2, 1 + n // 49 * 2, kind) for n, kind in enumerate(kinds)])
    (folder / "cubby.json").write_text('{"agents": {"hero": {"radius": 6}}}')


def report(label: str, folder: Path) -> None:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run([sys.argv[1], "check", "--strict", folder], check=True, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"{label}: {seconds:.2f} s of CPU, {after.ru_maxrss // 1024} MB;", output.stdout.splitlines()[-2].split(": ")[1])


if __name__ == "__main__":
    for label, write, count in [("spawns and goals", write_crowd, 1000), ("maps", write_game, 100),
                                ("maps", write_game, 1000)]:
        with tempfile.TemporaryDirectory() as name:
            write(Path(name), count)
            report(f"{count} {label}", Path(name))
