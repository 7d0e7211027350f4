"""Rays and hits as NumPy arrays whose records are the C structs themselves, so that a batch copies nothing."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._copying import NONE, RECORDS, c_type

Records = NDArray[np.void]


@cache
def record_type(name: str) -> np.dtype[np.void]:
    """The fields of a struct, with each vector as a row of numbers."""
    record = RECORDS[name]
    formats = [
        ("f4", len(RECORDS[each.base].members)) if each.base in RECORDS else np.dtype(c_type(each.base))
        for each in record.members
    ]
    offsets = [getattr(record.layout, each.c_name).offset for each in record.members]
    layout: Any = {"names": [each.c_name for each in record.members], "formats": formats, "offsets": offsets}
    return np.dtype(layout | {"itemsize": np.dtype(record.layout).itemsize})


def make_rays(starts: ArrayLike, ends: ArrayLike, cells: ArrayLike | None) -> Records:
    shape = np.broadcast_shapes(np.shape(starts), np.shape(ends))
    if len(shape) != 2 or shape[1] not in (2, 3):
        raise ValueError(f"rays need starts and ends of the shape (n, 2) or (n, 3), not {shape}")
    rays = np.empty(shape[0], record_type(f"ray{shape[1]}"))
    rays["from"] = starts
    rays["to"] = ends
    rays["cell"] = NONE if cells is None else cells
    return rays


def address_of(array: object, kind: np.dtype[Any], name: str, source: str) -> int:
    is_plain = isinstance(array, np.ndarray) and array.ndim == 1 and array.flags.c_contiguous
    if (
        not isinstance(array, np.ndarray)
        or not is_plain
        or array.dtype != kind
        or array.ctypes.data % min(kind.itemsize, 4)
    ):
        raise TypeError(f"{name} must be a contiguous array as {source} gives it, for a level of this dimension")
    return array.ctypes.data


def prepare_answers(out: NDArray[Any] | None, rays: Records, kind: np.dtype[Any]) -> NDArray[Any]:
    answers = np.empty(len(rays), kind) if out is None else out
    address_of(answers, kind, "out", "an earlier batch")
    if len(answers) != len(rays) or not answers.flags.writeable or np.may_share_memory(answers, rays):
        raise ValueError(f"out must be an array of its own that can be written, with room for exactly {len(rays)} rays")
    return answers
