"""Runs in Blender: exports the village in every way that the tests read, and works the add-on."""
import math
import os
import sys

import addon_utils
import bpy

root, program = sys.argv[-2:]
sys.dont_write_bytecode = True
sys.path += [os.path.join(root, "examples"), os.path.join(root, "editors", "blender")]
import village  # noqa: E402

UNITS = 32


def brush(low, high):
    """Each face is three points, clockwise from outside."""
    lines = ["{"]
    for axis in range(3):
        for corner, order in ((low, (0, 1, 2)), (high, (0, 2, 1))):
            points = [[UNITS * value + (UNITS if k == (axis + turn) % 3 and turn else 0)
                       for k, value in enumerate(corner)] for turn in order]
            lines.append(" ".join("( %g %g %g )" % tuple(point) for point in points) + " stone 0 0 0 1 1")
    return "\n".join(lines + ["}"])


def entity(classname, keys, brushes=()):
    pairs = ['"%s" "%s"' % pair for pair in {"classname": classname, **keys}.items()]
    return "\n".join(["{", *pairs, *brushes, "}"])


def triple(point):
    return "%g %g %g" % tuple(UNITS * value for value in point)


def map_entities(thing, world):
    keys = {key: thing[key] for key in thing.keys()}
    roles = ("door", "obstacle", "platform", "npc", "seat", "stop", "route", "area", "no_ground")
    role = next((role for role in roles if "wend_" + role in keys), None)
    if keys.get(f"wend_{role}") == 1:
        del keys[f"wend_{role}"]
    keys = {"targetname": thing.name, **keys}
    if thing.type == "EMPTY":
        keys.update(origin=triple(thing.location), angle="%g" % ((math.degrees(thing.rotation_euler.z) - 90) % 360))
        return [entity(f"wend_{role or 'marker'}", keys)]
    corners = [thing.matrix_world @ vertex.co for vertex in thing.data.vertices]
    if role == "route":
        return [entity("wend_stop", {"targetname": f"Beat{i}", "origin": triple(at)}) for i, at in enumerate(corners)]
    low, high = ([pick(corner[axis] for corner in corners) for axis in range(3)] for pick in (min, max))
    if thing.name == "Ground":
        world += [brush(low, (8, *high[1:])), brush((8, -5, low[2]), high)]
    elif role is None or role == "area":
        world.append(brush(low, high))
    return [entity(f"wend_{role}", keys, [brush(low, high)])] if role else []


def write_map():
    bpy.context.view_layer.update()
    world = []
    others = [text for thing in bpy.context.scene.objects if not thing.name.startswith(("Grass", "Meadow", "Settings"))
              for text in map_entities(thing, world)]
    sections = {key: value for key, value in bpy.data.objects["Settings"].items() if key != "wend_scene"}
    with open("village.map", "w") as file:
        file.write("// The village of village.py, with the entities of editors/trenchbroom/wend.fgd.\n")
        file.write("\n".join([entity("worldspawn", sections, world), *others]) + "\n")


def select(name):
    for thing in bpy.data.objects:
        thing.select_set(thing.name == name)
    bpy.context.view_layer.objects.active = bpy.data.objects[name]
    return bpy.data.objects[name]


def work_the_add_on():
    addon_utils.enable("wend_tools", default_set=True)
    bpy.context.preferences.addons["wend_tools"].preferences.program = program
    assert bpy.ops.wend.check() == {"FINISHED"} and "wend findings" not in bpy.data.collections

    village.add("Lookout", None, (11, 9, 7))
    stop = select("Lookout.002")
    bpy.ops.wend.mark(role="stop")
    bpy.ops.wend.toggle(key="wait")
    assert dict(stop.items()) == {"wend_stop": "true", "wend_wait": 2}
    bpy.ops.wend.check()
    found = bpy.data.collections["wend findings"].objects
    assert [(marker.name, tuple(marker.location)) for marker in found] == [("stop-off-ground", (11, 9, 7))]

    bpy.ops.wend.mark(role="none")
    bpy.ops.wend.check()
    assert not stop.keys() and len(found) == 0


bpy.ops.wm.read_factory_settings(use_empty=True)
village.village()
bpy.ops.export_scene.gltf(filepath="village.glb", export_extras=True, use_mesh_edges=True)
bpy.ops.export_scene.fbx(filepath="village.fbx", use_custom_props=True, use_mesh_edges=True)
bpy.ops.export_scene.gltf(filepath="default.glb")
bpy.ops.export_scene.fbx(filepath="default.fbx")
bpy.ops.export_scene.fbx(filepath="z-up.fbx", axis_up="Z", axis_forward="Y", apply_scale_options="FBX_SCALE_UNITS")
bpy.ops.wm.obj_export(filepath=os.path.abspath("default.obj"))
if bpy.app.build_options.collada:
    bpy.ops.wm.collada_export(filepath=os.path.abspath("default.dae"))
bpy.ops.wm.save_as_mainfile(filepath=os.path.abspath("village.blend"), compress=True)
write_map()
work_the_add_on()
