"""The peer of `cubby-bench pixels`: reads a scene, and prints pygame's time and answers for one query.

The first line holds the nanoseconds of a call, and of the same call on masks of one pixel, which is Python's share.
An answer for each place follows.
"""

import array
import os
import sys
import time
import zlib
from collections.abc import Callable, Sequence
from typing import Any, BinaryIO

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
try:
    import pygame
except ImportError:
    sys.exit(1)

Place = tuple[int, int]


def read_picture(file: BinaryIO, width: int, height: int) -> pygame.surface.Surface:
    return pygame.image.frombuffer(file.read(4 * width * height), (width, height), "RGBA")


def pixels_of(mask: pygame.mask.Mask) -> bytes:
    """A byte for each pixel, in reading order."""
    # The stubs of pygame 2.1 call these bytes a string.
    pixels: Any = pygame.image.tostring(mask.to_surface(setcolor=(1, 1, 1, 1), unsetcolor=(0, 0, 0, 0)), "RGBA")
    return bytes(pixels[::4])


def best_time(call: Callable[..., object], calls: Sequence[tuple[object, object]], rounds: int) -> float:
    times = []
    for _ in range(rounds):
        start = time.thread_time_ns()
        for first, second in calls:
            call(first, second)
        times.append(time.thread_time_ns() - start)
    return min(times) / len(calls)


def answer(query: str, sprite: pygame.mask.Mask, level: pygame.mask.Mask, offset: Place) -> int:
    if query == "area":
        return sprite.overlap_area(level, offset)
    if query == "mask":
        return zlib.crc32(pixels_of(sprite.overlap_mask(level, offset)))
    if query == "first":
        # The pixel that overlap() gives depends on the size of a word, so take the first in reading order.
        return 0 if sprite.overlap(level, offset) is None else pixels_of(sprite.overlap_mask(level, offset)).find(1) + 1
    return zlib.crc32(pixels_of(sprite))


def main(path: str, query: str, rounds: int) -> None:
    with open(path, "rb") as file:
        width, height, side, count = array.array("i", file.read(16))
        corners = array.array("i", file.read(8 * count))
        level = pygame.mask.from_surface(read_picture(file, width, height))
        picture = read_picture(file, side, side)
    sprite = pygame.mask.from_surface(picture)
    offsets = [(-x, -y) for x, y in zip(corners[::2], corners[1::2])]
    if query == "build":
        whole = best_time(pygame.mask.from_surface, [(picture, 127)] * count, rounds)
        bare = best_time(pygame.mask.from_surface, [(pygame.Surface((1, 1), pygame.SRCALPHA), 127)] * count, rounds)
    else:
        method = {"first": "overlap", "area": "overlap_area", "mask": "overlap_mask"}[query]
        dot = pygame.mask.Mask((1, 1))
        whole = best_time(getattr(sprite, method), [(level, offset) for offset in offsets], rounds)
        bare = best_time(getattr(dot, method), [(dot, offset) for offset in offsets], rounds)
    print(whole, bare)
    for offset in offsets:
        print(answer(query, sprite, level, offset))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
