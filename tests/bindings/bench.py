"""Usage: bench.py LEVEL... Times a batch of long rays from Python, beside the same rays from C."""

import os
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path

import numpy as np

import cubby

for source in sys.argv[1:]:
    blob = cubby.cook(source, cubby.CookOptions(no_path_tables=True)).blob
    level = cubby.Level(blob)
    info = level.get_level_info()
    starts, ends = np.random.default_rng(1).uniform(
        info.minimum[: info.dimensions], info.maximum[: info.dimensions], (2, 1 << 21, info.dimensions)
    )
    here = level.raycast_batch(cubby.make_rays(starts, starts))
    free = np.flatnonzero(~here["hit"] & (here["cell"] != cubby.NONE))[: 1 << 16]
    rays = cubby.make_rays(starts[free], ends[free], here["cell"][free])
    hits = level.raycast_batch(rays)
    ours = (
        min(timeit.repeat(lambda: level.raycast_batch(rays, None, hits), timer=time.thread_time, repeat=30, number=1))
        * 1e9
        / len(rays)
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "blob").write_bytes(blob)
        rays.tofile(Path(folder, "rays"))
        program = Path(os.environ["CUBBY_COMMAND"]).parent / "tests/native_batch"
        native = float(subprocess.check_output([program, "blob", "rays"], cwd=folder))
    print(f"{Path(source).name}: {ours:.1f} ns a ray, and {native:.1f} in C: {ours / native:.2f}x the time")
