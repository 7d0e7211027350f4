"""Summarizes the rows that ci/bench wrote into a folder, as Markdown tables, and draws the headline ratios there."""

import json
import sys
from collections import defaultdict
from html import escape
from math import log10
from pathlib import Path
from statistics import geometric_mean
from typing import Any

Row = dict[str, Any]
Cases = dict[tuple[str, str], list[Row]]

COMMON_KEYS = {"level", "case", "peer", "ours_ns", "peer_ns", "mismatches"}
HEADLINES = [
    ("Game maps: ray / Embree", "rays-games", "long-single", "embree"),
    ("Game maps: batch / Embree", "rays-games", "long-batch", "embree"),
    ("Game maps: sight / Embree", "rays-games", "sight-single", "embree"),
    ("Grids: ray / Embree", "rays-grids", "long-single", "embree"),
    ("Grids: batch / Embree", "rays-grids", "long-batch", "embree"),
    ("Grids: batch / grid walk", "rays-grids", "long-batch", "dda"),
    ("Mines: batch / Embree", "rays-mines", "long-batch", "embree"),
    ("Brush maps: batch / Embree", "rays-brushes", "long-batch", "embree"),
    ("Open sky: batch / Embree", "rays-sky", "long-batch", "embree"),
    ("Crowd of 1,000 / DetourCrowd", "crowd", "1000-agents", "detour-low"),
    ("Visibility polygon / 360 rays", "sight", "20-tiles", "360-rays"),
    ("Path by tables / Detour", "paths", "tables", "detour"),
    ("Shortest path by search / Detour", "paths", "point", "detour"),
    ("Path with a radius / Detour", "paths", "radius", "detour"),
]


def read_cases(path: Path) -> Cases:
    cases: Cases = defaultdict(list)
    for line in path.read_text().splitlines():
        row = json.loads(line)
        cases[row["case"], row["peer"]].append(row)
    return cases


def speed_ups(rows: list[Row]) -> list[float]:
    return [row["peer_ns"] / row["ours_ns"] for row in rows]


def describe_figures(rows: list[Row]) -> str:
    described = []
    for key in sorted({key for row in rows for key in row} - COMMON_KEYS):
        values = [row[key] for row in rows if key in row]
        mean = geometric_mean(values) if min(values) > 0 else sum(values) / len(values)
        described.append(f"{key} {mean:.4g} (most {max(values):.4g})")
    return ", ".join(described)


def print_table(group: str, cases: Cases) -> None:
    print(f"\n## {group}\n\n| Case | Peer | Levels | Ours, ns | Speed-up | Range | Mismatches | Other |")
    print("|---|---|---|---|---|---|---|---|")
    for (case, peer), rows in cases.items():
        ratios = speed_ups(rows)
        ours = geometric_mean(row["ours_ns"] for row in rows)
        spread = f"{min(ratios):.3g} to {max(ratios):.3g}"
        ratio = f"{geometric_mean(ratios):.3g}x | {spread}" if min(ratios) > 0 else " | "
        mismatches = sum(row["mismatches"] for row in rows)
        print(f"| {case} | {peer} | {len(rows)} | {ours:.4g} | {ratio} | {mismatches} | {describe_figures(rows)} |")


def chart_x(ratio: float) -> float:
    return 250 + 170 * log10(max(ratio, 0.3) / 0.3)


def draw_chart(bars: list[tuple[str, list[float]]]) -> str:
    height = 28 * len(bars) + 70
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="800" height="{height}" font-family="sans-serif" font-size="13">',
        f'<rect width="800" height="{height}" fill="white"/>',
        '<text x="250" y="20">Times as fast as the peer: the geometric mean, and a dot for each level</text>',
    ]
    for tick in (0.3, 1, 3, 10, 30, 100, 300):
        x = chart_x(tick)
        parts.append(f'<path d="M{x:.0f} 32V{height - 30}" stroke="{"#333" if tick == 1 else "#ddd"}"/>')
        parts.append(f'<text x="{x:.0f}" y="{height - 12}" text-anchor="middle">{tick}x</text>')
    for place, (label, ratios) in enumerate(bars):
        y = 50 + 28 * place
        mean = geometric_mean(ratios)
        parts.append(f'<text x="240" y="{y + 4}" text-anchor="end">{escape(label)}: {mean:.3g}x</text>')
        parts.append(f'<path d="M{chart_x(1):.0f} {y}H{chart_x(mean):.0f}" stroke="#8fb8de" stroke-width="18"/>')
        parts.extend(f'<circle cx="{chart_x(ratio):.0f}" cy="{y}" r="3" fill="#17406b"/>' for ratio in ratios)
    return "\n".join(parts) + "\n</svg>\n"


def main(folder: Path) -> None:
    groups = {path.stem: read_cases(path) for path in sorted(folder.glob("*.jsonl"))}
    for group, cases in groups.items():
        print_table(group, cases)
    bars = [(label, speed_ups(groups.get(group, {}).get((case, peer), []))) for label, group, case, peer in HEADLINES]
    for label, ratios in bars:
        if not ratios:
            print(f"The chart has no rows for: {label}", file=sys.stderr)
    (folder / "performance.svg").write_text(draw_chart([bar for bar in bars if bar[1]]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
