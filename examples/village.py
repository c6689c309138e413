"""Builds a village in Blender, with its doors, seats, routes and people marked in it, and exports it.

    blender --background --python examples/village.py -- village.glb
    wend-view village.glb
"""
import math
import random
import sys
from typing import Optional, Union

import bpy

Point = tuple[float, float, float]
Value = Union[int, float, str]


def add(name: str, mesh: Optional[bpy.types.Mesh], at: Point, degrees: float = 0, **marks: Value) -> bpy.types.Object:
    """An object, or without a mesh an empty. It faces -Y, and each mark becomes a custom property."""
    thing = bpy.data.objects.new(name, mesh)
    thing.location = at
    thing.rotation_euler.z = math.radians(degrees)
    for key, value in marks.items():
        thing["wend_" + key] = value
    bpy.context.scene.collection.objects.link(thing)
    return thing


def mesh_of(corners: list[Point], faces: list[list[int]], edges: Optional[list[tuple[int, int]]] = None
            ) -> bpy.types.Mesh:
    mesh = bpy.data.meshes.new("mesh")
    mesh.from_pydata(corners, edges or [], faces)
    return mesh


def prism(outline: list[tuple[float, float]], height: float) -> bpy.types.Mesh:
    count = len(outline)
    sides = [[i, (i + 1) % count, count + (i + 1) % count, count + i] for i in range(count)]
    return mesh_of([(x, y, z) for z in (0, height) for x, y in outline],
                   sides + [list(range(count))[::-1], list(range(count, 2 * count))])


def box(name: str, at: Point, size: Point, **marks: Value) -> bpy.types.Object:
    """`at` is the middle of its underside."""
    x, y = size[0] / 2, size[1] / 2
    return add(name, prism([(-x, -y), (x, -y), (x, y), (-x, y)], size[2]), at, 0, **marks)


def house(name: str, x: float, y: float, width: float) -> None:
    """Four walls, with a door in the middle of the front one."""
    box("Wall", (x, y + 3, 0), (width, 0.25, 2.5), no_ground=1)
    for side in (-1, 1):
        box("Wall", (x + side * (width / 2 - 0.125), y, 0), (0.25, 6, 2.5), no_ground=1)
        box("Wall", (x + side * (width / 4 + 0.25), y - 3, 0), (width / 2 - 0.5, 0.25, 2.5), no_ground=1)
    box(f"{name} door", (x, y - 3, 0), (1, 0.125, 2.125), door=1, opens_for="all")


def tavern() -> None:
    house("Tavern", -7, 7, 10)
    box("Table", (-8, 7.5, 0), (3.5, 1, 0.75), no_ground=1)
    for i in range(3):
        add("Stool", None, (-9 + i, 8.5, 0), 0, seat="table", patience=20)
        add("Stool", None, (-9 + i, 6.5, 0), 180, seat="table")
    add("Evening", None, (-8, 6.5, 0), stop=1, seats="table", wait=25)
    add("Evening", None, (3, -2, 0), stop=1, spread=3, wait=8)
    add("Guest", None, (0, 0, 0), npc=1, route="Evening", count=9, gait="stroll", avoid=1, filter="villager")


def foliage() -> None:
    leaves = bpy.data.materials.new("Leaves")
    leaves.blend_method = "CLIP"
    card = mesh_of([(-0.4, 0, 0), (0.4, 0, 0), (0.4, 0, 0.7), (-0.4, 0, 0.7)], [[0, 1, 2, 3]])
    card.materials.append(leaves)
    meadow = add("Meadow", None, (0, 0, 0), ignore=1)
    dice = random.Random(1)
    for _ in range(120):
        add("Grass", card, (dice.uniform(-13, -3), dice.uniform(-11, -5), 0), dice.uniform(0, 180)).parent = meadow


def village() -> None:
    add("Settings", None, (0, 0, 0), scene=1, gaits="{stroll: {keep_right: 0.2}}",
        filters="{villager: {costs: {ground: 3}}}")
    # The ground is one concave face.
    add("Ground", prism([(-15, -13), (8, -13), (8, -5), (15, -5), (15, 13), (-15, 13)], 0.5), (0, 0, -0.5))
    box("Road", (0, 1, 0), (28, 3, 0.03125), area="road")
    tavern()
    house("Cottage", 6, 8, 6)
    foliage()
    box("Cart", (-1, -3, 0), (2, 1, 1), obstacle=1)

    box("Tower", (12, -2.5, 0), (4, 4, 3))
    box("Lift", (8.9375, -2.5, 0), (2, 2, 0.125), platform=1, to="Lift top")
    add("Lift top", None, (8.9375, -2.5, 2.9375))
    add("Lookout", None, (13, -3, 3), 90, stop=1, wait=6)
    add("Lookout", None, (6, 9, 0), stop=1, wait=6)
    add("Watchman", None, (5, 2, 0), npc=1, route="Lookout", gait="stroll")

    beat = [(-13.5, -3.0, 0.0), (-13.5, -12.0, 0.0), (6.0, -12.0, 0.0), (6.0, -6.0, 0.0), (-6.0, -4.0, 0.0)]
    add("Beat", mesh_of(beat, [], [(i, (i + 1) % 5) for i in range(5)]), (0, 0, 0), route=1)
    add("Guard", None, (0, 0, 0), npc=1, route="Beat", count=2, gait="stroll")
    add("Child", None, (2, -8, 0), npc=1, wander=4, count=3, speed=2)


if __name__ == "__main__":
    bpy.ops.wm.read_factory_settings(use_empty=True)
    village()
    bpy.ops.export_scene.gltf(filepath=sys.argv[-1], export_extras=True, use_mesh_edges=True)
