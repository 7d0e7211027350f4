"""The level as a game uses it: the generated queries, and the few that need more than a copy of their arguments."""

from __future__ import annotations

import ctypes
import os
from itertools import count, takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from ._api import CookStatus, Filter, PlacedTile, Proof, ProofRequest, Properties, Property, PropertyType, Queries, View
from ._calling import FUNCTIONS, CubbyError
from ._copying import c_type, check_number, from_c, to_c

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

SomeLevel = TypeVar("SomeLevel", bound="Level")


def make_rays(starts: ArrayLike, ends: ArrayLike, cells: ArrayLike | None = None) -> NDArray[np.void]:
    """Rays for a batch, as an array with the fields `from`, `to` and `cell`. It may be changed and cast again."""
    from . import _batches

    return _batches.make_rays(starts, ends, cells)


class Level(Queries):
    """A cooked level. Its methods are the C runtime's functions, and raise CubbyError where those give a status."""

    def __init__(self, blob: bytes | bytearray | memoryview | str | os.PathLike[str]) -> None:
        """Opens and verifies a copy of a blob, or of the file at a path."""
        super().__init__(
            Path(blob).read_bytes() if isinstance(blob, (str, os.PathLike)) else memoryview(blob).tobytes()
        )
        self._dimensions = self.get_level_info().dimensions

    def __enter__(self: SomeLevel) -> SomeLevel:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def raycast_batch(
        self, rays: NDArray[np.void], filter: Filter | None = None, out: NDArray[np.void] | None = None
    ) -> NDArray[np.void]:
        """Casts the rays of make_rays() without the interpreter lock. The hits have the fields of Hit2 or Hit3."""
        return self._cast_batch("raycast_batch", f"hit{self._dimensions}", rays, filter, out)

    def line_of_sight_batch(
        self, rays: NDArray[np.void], filter: Filter | None = None, out: NDArray[np.bool_] | None = None
    ) -> NDArray[np.bool_]:
        """Whether nothing stops each ray, without the interpreter lock."""
        return self._cast_batch("line_of_sight_batch", None, rays, filter, out)

    def _cast_batch(
        self, name: str, record: str | None, rays: NDArray[np.void], filter: Filter | None, out: NDArray[Any] | None
    ) -> NDArray[Any]:
        import numpy as np

        from ._batches import address_of, prepare_answers, record_type

        frame = self._begin()
        source = address_of(rays, record_type(f"ray{self._dimensions}"), "rays", "make_rays()")
        answers = prepare_answers(out, rays, record_type(record) if record else np.dtype(np.bool_))
        blocking = None if filter is None else frame.hold(to_c(frame, "filter", filter, "filter"))
        FUNCTIONS[f"{name}{self._dimensions}"](frame.level, source, len(rays), blocking, answers.ctypes.data)
        return answers

    def visit_tiles(self, layer: int, view: View | None = None) -> list[PlacedTile]:
        """The tiles of a layer that overlap a view, or all of them, ready to draw and in the order to draw them."""
        frame = self._begin()
        seen = None if view is None else frame.hold(to_c(frame, "view", view, "view"))
        cursor = FUNCTIONS["visit_tiles"](frame.level, check_number("uint32_t", layer, "layer"), seen)
        tile = c_type("placed_tile")()
        tiles = []
        while FUNCTIONS["next_tile"](ctypes.byref(cursor), ctypes.byref(tile)):
            tiles.append(from_c("placed_tile", tile))
        return tiles

    def read_properties(self, properties: Properties) -> dict[str, object]:
        """The properties of an object or anything else as plain values. One that refers to an object gives its index."""
        return {each.name: self._read_property(each) for each in self._list_properties(properties)}

    def _list_properties(self, properties: Properties) -> list[Property]:
        return [each for each in takewhile(bool, (self.get_property(properties, i) for i in count())) if each]

    def _read_property(self, found: Property) -> object:
        if found.type == PropertyType.CLASS:
            return self.read_properties(found.members)
        if found.type == PropertyType.LIST:
            return [self._read_property(each) for each in self._list_properties(found.members)]
        if found.type in (PropertyType.STRING, PropertyType.FILE, PropertyType.OBJECT):
            return found.object if found.type == PropertyType.OBJECT else found.text
        if found.type == PropertyType.FLOAT:
            return found.number
        return bool(found.number) if found.type == PropertyType.BOOL else int(found.number)

    def prove_jump(self, request: ProofRequest) -> Proof:
        """Proves that a platformer can get somewhere, or that it cannot, without the interpreter lock."""
        frame = self._begin()
        result = FUNCTIONS["prove_jump"](
            frame.level, frame.hold(to_c(frame, "proof_request", request, "request")), None
        )
        proof: Proof = from_c("proof", result)
        FUNCTIONS["proof_free"](ctypes.byref(result))
        if proof.status != CookStatus.OK:
            raise CubbyError("prove_jump() needs a 2D level, and a platformer with a size, a gravity and a run speed")
        return proof
