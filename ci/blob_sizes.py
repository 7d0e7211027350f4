"""Cooks groups of levels, and prints the total bytes of their blobs with the sections that take the most.

CUBBY_CORPUS names the real levels; without it, only the samples are measured.
"""

import argparse
import csv
import json
import os
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def read_listing(folder: Path) -> list[dict[str, str]]:
    with open(folder / "expected.tsv", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def generate_mine(cubby: Path, folder: Path) -> Path:
    mine = folder / "mine.cubs.json"
    subprocess.run([cubby, "generate", "mine", "--seed", "1", "--size", "1000", "-o", mine], capture_output=True, check=True)
    return mine


def find_groups(mine: Path) -> dict[str, list[Path]]:
    groups = {"The keep": [ROOT / "samples/levels/keep.tmj"], "The station": [ROOT / "samples/levels/station.cubs.json"]}
    groups["A generated mine"] = [mine]
    if corpus := os.environ.get("CUBBY_CORPUS"):
        tiled, grids, descent = (Path(corpus, name) for name in ("tiled", "grids", "descent"))
        groups["Tiled maps"] = [tiled / row["path"] for row in read_listing(tiled) if row["valid"] == "yes"]
        groups["Grids"] = sorted(grids.glob("*.tmj"))
        groups["Descent levels"] = [descent / row["file"] for row in read_listing(descent)]
    return groups


def measure(cubby: Path, levels: list[Path], compression: str) -> tuple[int, Counter[str]]:
    """The bytes of all the blobs, and of each section in them."""
    total = 0
    sections: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        blob = Path(folder, "level.cubby")
        for level in levels:
            subprocess.run([cubby, "cook", level, "-o", blob, "--compress", compression], capture_output=True, check=True)
            info = subprocess.run([cubby, "info", "--json", blob], capture_output=True, check=True).stdout
            total += blob.stat().st_size
            sections.update({section["name"]: section["stored_size"] for section in json.loads(info)["sections"]})
    return total, sections


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cubby", type=Path, default=ROOT / "build/cubby")
    parser.add_argument("--against", type=Path, help="the cubby of another release, to compare with")
    arguments = parser.parse_args()
    print("| Levels | `--compress` | Bytes | Share of the other release's | Largest sections |\n|---|---|---|---|---|")
    mine = generate_mine(arguments.cubby, arguments.cubby.parent)
    for name, levels in find_groups(mine).items():
        for compression in ("auto", "all"):
            total, sections = measure(arguments.cubby, levels, compression)
            share = f"{total / measure(arguments.against, levels, compression)[0]:.1%}" if arguments.against else ""
            largest = ", ".join(f"{section} {size / total:.0%}" for section, size in sections.most_common(4))
            print(f"| {name} ({len(levels)}) | {compression} | {total:,} | {share} | {largest} |", flush=True)


if __name__ == "__main__":
    main()
