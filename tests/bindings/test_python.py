"""The installed Python package. CUBBY_COMMAND names the native command, whose answers it must repeat bit for bit."""

import gc
import inspect
import json
import os
import random
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path

import numpy as np

import cubby

PROJECT = Path(__file__).resolve().parents[2]
KEPT = PROJECT / "tests/compatibility/format1"
SOURCES = ["hill.png", "rooms.cubs.json", "shapes.tmj", "vault.tmx", "volumes.obj"]


def native(*words, text=""):
    output = subprocess.run(
        [os.environ["CUBBY_COMMAND"], *map(str, words)], input=text, capture_output=True, text=True
    ).stdout
    return [json.loads(line) for line in output.splitlines()] if words[0] == "query" else json.loads(output)


def bits(values):
    return np.array(values, np.float32).tolist()


def random_ends(level, count):
    info = level.get_level_info()
    size = info.dimensions
    return (
        np.random.default_rng(1).uniform(info.minimum[:size], info.maximum[:size], (2, count, size)).astype(np.float32)
    )


def open_sample(name):
    return cubby.Level(cubby.cook(PROJECT / "samples" / name).blob)


class SameAsNative(unittest.TestCase):
    def compare_answers(self, level, source):
        starts, ends = random_ends(level, 60)
        is_flat = starts.shape[1] == 2
        lines = "".join(
            f"{verb} {' '.join(map(str, [*a.tolist(), *b.tolist()]))}\n"
            for a, b in zip(starts, ends)
            for verb in ("ray", "path")
        )
        answers = native("query", source, text=lines)
        hits = level.raycast_batch(cubby.make_rays(starts, ends))
        for a, b, batched, ray, path in zip(starts, ends, hits, answers[::2], answers[1::2], strict=True):
            hit = level.raycast2(cubby.Ray2(a, b)) if is_flat else level.raycast3(cubby.Ray3(a, b))
            wanted = [ray["hit"], *bits([ray["fraction"], *ray["point"], *ray["normal"]])]
            self.assertEqual([hit.hit, hit.fraction, *hit.point, *hit.normal], wanted)
            self.assertEqual([batched["hit"], batched["fraction"], *batched["point"], *batched["normal"]], wanted)
            found = level.find_path2(cubby.Trip2(a, b)) if is_flat else level.find_path3(cubby.Trip3(a, b))
            self.assertEqual(
                (found.found, [list(each.position) for each in found.points]), (path["found"], bits(path["points"]))
            )
        self.assertEqual(level.line_of_sight_batch(cubby.make_rays(starts, ends)).tolist(), (~hits["hit"]).tolist())

    def test_sources_and_blobs_of_the_first_release(self):
        for name in SOURCES:
            level = cubby.Level(cubby.cook(KEPT / name).blob)
            self.assertEqual(
                f"{level.get_level_info().content_hash:016x}", native("info", KEPT / name, "--json")["content_hash"]
            )
            self.compare_answers(level, KEPT / name)
            kept = KEPT / (name.split(".")[0] + ".cubby")
            self.compare_answers(cubby.Level(kept), kept)


class Queries(unittest.TestCase):
    def test_gates_movers_bodies_tiles_and_objects(self):
        level = open_sample("levels/keep.tmj")
        places = {each.name: each.center[:2] for each in level.list_objects()}
        gates = level.create_gates()
        options = cubby.PathOptions(radius=5, filter=cubby.Filter(gates=gates))
        trip = cubby.Trip2(places["hero"], places["crown"])
        self.assertFalse(level.find_path2(trip, options).found)
        gates.set(level.find_gate("portcullis"), True)
        self.assertEqual(level.find_path2(trip, options).points[-1].position, places["crown"])
        mover = cubby.Mover2(places["hero"], cubby.Shape2(radius=5))
        self.assertEqual(level.move2(mover, (-500, 0)).contacts[0].normal, (1, 0))
        self.assertLess(mover.position[0], places["hero"][0])
        bodies = level.create_bodies(100)
        for index in range(100):
            bodies.set2(index, cubby.Body2(places["hero"], cubby.Shape2(radius=1)))
        self.assertEqual(sorted(bodies.near2(places["hero"], 3)), list(range(100)))
        self.assertEqual(len(level.visit_tiles(0, cubby.View((65, 417), (95, 447)))), 4)
        self.assertGreater(len(level.list_chain_colliders()[0].points), 2)
        self.assertEqual(
            level.read_properties(level.get_object(level.find_object("portcullis")).properties)["needs"],
            level.list_gates()[0].needs,
        )

    def test_a_proof_replays(self):
        level = open_sample("platformer/crag.tmj")
        hero = level.get_platformer(level.find_agent("hero"), 0)
        proof = level.prove_jump(cubby.ProofRequest(hero, (32, 310), (24, 88)))
        state = level.place_platformer(hero, (32, 310))
        for each in proof.inputs:
            level.tick_platformer(hero, state, each)
        self.assertEqual((proof.verdict, state.position), (cubby.Verdict.PROVED, proof.points[-1]))

    def test_check_and_errors(self):
        result = cubby.check(PROJECT / "samples/broken_level/vault.tmx")
        self.assertEqual(result.status, cubby.CookStatus.OK, result.text)
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / "bad.tmj").write_text('{"type": "map",\n]')
            with self.assertRaisesRegex(cubby.CookError, r"bad.tmj:2:1: "):
                cubby.cook(Path(folder) / "bad.tmj")

    def test_the_pygame_sample(self):
        with tempfile.TemporaryDirectory() as folder:
            words = [sys.executable, PROJECT / "samples/pygame/cavern.py", "--alone", Path(folder) / "last.png"]
            done = subprocess.run(words, env=os.environ | {"SDL_VIDEODRIVER": "dummy"}, capture_output=True, text=True)
        self.assertEqual(done.stdout.splitlines()[-1], "won", done.stderr)


class NothingCrashes(unittest.TestCase):
    def test_a_closed_level(self):
        with open_sample("levels/keep.tmj") as level:
            gates, objects = level.create_gates(), level.list_objects()
            with self.assertRaisesRegex(cubby.CubbyError, "another level"):
                open_sample("levels/keep.tmj").test_point2((1, 1), cubby.Filter(gates=gates))
        gc.collect()
        self.assertIn("crown", [each.name for each in objects])
        for call in (level.object_count, lambda: gates.set(0, True)):
            self.assertRaisesRegex(cubby.CubbyError, "closed", call)

    def test_closing_during_a_batch(self):
        level = open_sample("levels/keep.tmj")
        rays = cubby.make_rays(*random_ends(level, 1000000))
        wanted = level.raycast_batch(rays)
        out = np.zeros_like(wanted)
        worker = threading.Thread(target=level.raycast_batch, args=(rays, None, out))
        worker.start()
        while out["cell"][:64].sum() == 0:
            pass
        level.close()
        gc.collect()
        worker.join()
        self.assertTrue(np.array_equal(out, wanted))

    def test_wrong_batches(self):
        level = open_sample("levels/keep.tmj")
        rays = cubby.make_rays(*random_ends(level, 8))
        for wrong in (
            rays[::2],
            np.zeros((8, 5), np.float32),
            cubby.make_rays(np.zeros((8, 3)), np.ones((8, 3))),
            None,
        ):
            self.assertRaises(TypeError, level.raycast_batch, wrong)
        self.assertRaises(ValueError, level.raycast_batch, rays, None, level.raycast_batch(rays[:4]))

    def test_damaged_blobs(self):
        blob = (KEPT / "vault.cubby").read_bytes()
        for damaged in (b"", blob[:100], blob[:-1], blob[:300] + bytes([blob[300] ^ 1]) + blob[301:]):
            self.assertRaises(cubby.CubbyError, cubby.Level, damaged)

    def test_every_method_with_odd_arguments(self):
        choose = random.Random(3).choice
        answered = set()
        for level in (
            open_sample("platformer/crag.tmj"),
            cubby.Level(KEPT / "rooms.cubby"),
            cubby.Level(KEPT / "vault.cubby"),
        ):
            handles = [level.create_gates(), level.create_bodies(4)]
            for owner in (level, *handles):
                for name, method in inspect.getmembers(owner, inspect.ismethod):
                    for _ in range(0 if name[0] == "_" or name in ("close", "prove_jump") else 8):
                        arguments = [
                            odd_value(choose, each.annotation, handles)
                            for each in inspect.signature(method).parameters.values()
                        ]
                        try:
                            method(*arguments)
                            answered.add(name)
                        except (cubby.CubbyError, TypeError, ValueError, MemoryError):
                            pass
        self.assertGreater(len(answered), 80)


def odd_value(choose, annotation, handles):
    """A value of a type, often at the edge of its range, and now and then of the wrong type."""
    name = annotation.removesuffix(" | None")
    if choose(range(40)) == 0:
        return choose([None, "text", -1, 2**70, (1,), object()])
    numbers = {
        "int": [0, 0, 1, 2, 200, cubby.NONE],
        "float": [0, 0, 0, 1, 40, -1, 1e30, float("nan")],
        "bool": [False, True],
        "str": ["", "wall"],
    }
    if name in numbers:
        return choose(numbers[name])
    if name == "Sequence[float]":
        return [choose([0, 1, 40, 150, 1e9]) for _ in range(choose([2, 3]))]
    if name.startswith("Sequence["):
        return [odd_value(choose, name[9:-1], handles) for _ in range(choose([0, 1, 3]))]
    made = getattr(cubby, name, None)
    if not hasattr(made, "__dataclass_fields__"):
        return choose([None, *handles])
    fields = inspect.signature(made).parameters.values()
    return made(
        **{
            each.name: odd_value(choose, each.annotation, handles)
            for each in fields
            if each.default is each.empty or choose([True, False])
        }
    )


if __name__ == "__main__":
    unittest.main()
