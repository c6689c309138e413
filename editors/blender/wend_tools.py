"""Marks objects for wend from a panel, and shows what `wend check` finds at the places where it finds it."""
import json
import subprocess
import tempfile
import textwrap
from pathlib import Path
from typing import Any, NamedTuple, Optional, Union

import bpy

bl_info = {
    "name": "wend",
    "description": "Mark doors, seats, NPCs and routes for wend, and check them",
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > wend",
    "category": "Object",
}

PREFIX = "wend_"
FINDINGS = "wend findings"

Value = Union[int, float, str]


class Role(NamedTuple):
    label: str
    keys: dict[str, Value]  # The usual ones, each with a value to start from.


# Where an object has the properties of several roles, wend takes the first in this order.
ROLES = {
    "door": Role("Door", {"opens_for": "all", "open": 0, "open_time": 0.5, "wait": 1}),
    "obstacle": Role("Obstacle", {"present": 1}),
    "platform": Role("Platform", {"to": "", "wait": 4.0, "speed": 1.0}),
    "link": Role("Link", {"to": "", "kind": "ladder", "both_ways": 1, "cost": 1.0, "duration": 1.0}),
    "npc": Role("NPC", {"route": "", "schedule": "", "wander": 5.0, "count": 2, "speed": 1.4, "gait": "",
                        "filter": "", "avoid": 1, "solid": 1, "watch": 4.0}),
    "seat": Role("Seat", {"queue": "[]", "patience": 30.0, "order": 0}),
    "stop": Role("Stop", {"wait": 2.0, "event": "", "spread": 2.0, "seats": "", "hours": "[6, 22]", "order": 0,
                          "mode": "ping-pong", "lanes": 2}),
    "route": Role("Route along edges", {"mode": "ping-pong", "lanes": 2, "hours": "[6, 22]"}),
    "area": Role("Area", {"size": "[4, 2, 4]"}),
}
FLAGS = {"ignore": "Not solid", "no_ground": "No ground"}


def role_of(thing: bpy.types.Object) -> Optional[str]:
    return next((role for role in ROLES if thing.get(PREFIX + role)), None)


def keys_of(thing: bpy.types.Object) -> list[str]:
    """An object's properties for wend, without the prefix and the flags."""
    keys = [name.removeprefix(PREFIX) for name in thing.keys() if name.startswith(PREFIX)]
    return [key for key in keys if key not in FLAGS]


def findings() -> list[bpy.types.Object]:
    collection = bpy.data.collections.get(FINDINGS)
    return list(collection.objects) if collection else []


def clear_findings() -> None:
    for marker in findings():
        bpy.data.objects.remove(marker)


def export(path: Path) -> None:
    clear_findings()
    bpy.ops.export_scene.gltf(filepath=str(path), export_extras=True, use_mesh_edges=True, export_apply=True)


def show_finding(scene: bpy.types.Scene, finding: dict[str, Any]) -> None:
    collection = bpy.data.collections.get(FINDINGS) or bpy.data.collections.new(FINDINGS)
    if FINDINGS not in scene.collection.children:
        scene.collection.children.link(collection)
    marker = bpy.data.objects.new(finding["kind"], None)
    x, y, z = finding["place"] or (0, 0, 0)
    marker.location = (x, -z, y)
    marker.empty_display_type = "SPHERE"
    marker.show_name = marker.show_in_front = True
    marker["problem"] = finding["problem"] or ""
    marker["remedy"] = finding["remedy"] or ""
    collection.objects.link(marker)


class WendPreferences(bpy.types.AddonPreferences):
    bl_idname = __name__
    __annotations__ = {"program": bpy.props.StringProperty(name="wend", subtype="FILE_PATH", default="wend")}

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.prop(self, "program")


class WEND_OT_mark(bpy.types.Operator):
    """Say what the selected objects are"""

    bl_idname = "wend.mark"
    bl_label = "Mark as"
    bl_options = {"REGISTER", "UNDO"}
    __annotations__ = {"role": bpy.props.EnumProperty(
        items=[("none", "Part of the level", "")] + [(key, role.label, "") for key, role in ROLES.items()])}

    def execute(self, context: bpy.types.Context) -> set[str]:
        for thing in context.selected_objects:
            if role_of(thing) != self.role:
                for key in keys_of(thing):
                    del thing[PREFIX + key]
                if self.role != "none":
                    thing[PREFIX + self.role] = "true"
        return {"FINISHED"}


class WEND_OT_toggle(bpy.types.Operator):
    """Give the selected objects this property, or take it away"""

    bl_idname = "wend.toggle"
    bl_label = "Add or remove a property"
    bl_options = {"REGISTER", "UNDO", "INTERNAL"}
    __annotations__ = {"key": bpy.props.StringProperty()}

    def execute(self, context: bpy.types.Context) -> set[str]:
        name = PREFIX + self.key
        removes = name in context.object
        role = role_of(context.object)
        for thing in {context.object, *context.selected_objects}:
            if removes:
                thing.pop(name, None)
            elif self.key in FLAGS:
                thing[name] = 1
            elif role is not None and role_of(thing) == role:
                thing[name] = ROLES[role].keys[self.key]
        return {"FINISHED"}


class WEND_OT_export(bpy.types.Operator):
    """Write a GLB beside the .blend file, with all that wend reads. wend-view reloads it"""

    bl_idname = "wend.export"
    bl_label = "Export"

    def execute(self, context: bpy.types.Context) -> set[str]:
        if not bpy.data.filepath:
            self.report({"ERROR"}, "Save the .blend file first")
            return {"CANCELLED"}
        path = Path(bpy.data.filepath).with_suffix(".glb")
        export(path)
        self.report({"INFO"}, f"Wrote {path}")
        return {"FINISHED"}


class WEND_OT_check(bpy.types.Operator):
    """Run wend check, and put a marker at each place that it finds fault with"""

    bl_idname = "wend.check"
    bl_label = "Check"
    bl_options = {"REGISTER", "UNDO"}

    def execute(self, context: bpy.types.Context) -> set[str]:
        program = bpy.path.abspath(context.preferences.addons[__name__].preferences.program)
        with tempfile.TemporaryDirectory() as folder:
            export(Path(folder, "level.glb"))
            try:
                result = subprocess.run([program, "check", "level.glb", "--json"], cwd=folder, capture_output=True,
                                        encoding="utf-8", errors="replace", check=False)
            except OSError as error:
                self.report({"ERROR"}, f"Cannot run {program}: {error.strerror}. Set its path in the preferences")
                return {"CANCELLED"}
        if result.returncode not in (0, 1):
            self.report({"ERROR"}, result.stderr.strip())
            return {"CANCELLED"}
        for note in result.stderr.splitlines():
            self.report({"WARNING"}, note)
        for finding in json.loads(result.stdout)["findings"]:
            show_finding(context.scene, finding)
        self.report({"INFO"}, f"Findings: {len(findings())}")
        return {"FINISHED"}


class WEND_OT_visit(bpy.types.Operator):
    """Look at this finding"""

    bl_idname = "wend.visit"
    bl_label = "Show"
    bl_options = {"INTERNAL"}
    __annotations__ = {"marker": bpy.props.StringProperty()}

    def execute(self, context: bpy.types.Context) -> set[str]:
        context.scene.cursor.location = bpy.data.objects[self.marker].location
        bpy.ops.view3d.view_center_cursor()
        return {"FINISHED"}


class WEND_PT_panel(bpy.types.Panel):
    bl_label = "wend"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "wend"

    def draw_object(self, thing: bpy.types.Object) -> None:
        layout = self.layout
        role = role_of(thing)
        layout.operator_menu_enum("wend.mark", "role", text=ROLES[role].label if role else "Part of the level")
        row = layout.row(align=True)
        for key, label in FLAGS.items():
            row.operator("wend.toggle", text=label, depress=PREFIX + key in thing).key = key
        for key in keys_of(thing):
            row = layout.row(align=True)
            row.prop(thing, f'["{bpy.utils.escape_identifier(PREFIX + key)}"]', text="name" if key == role else key)
            if key != role:
                row.operator("wend.toggle", text="", icon="X").key = key
        unset = layout.grid_flow(columns=2, align=True)
        for key in ROLES[role].keys if role else ():
            if PREFIX + key not in thing:
                unset.operator("wend.toggle", text=key, icon="ADD").key = key

    def draw(self, context: bpy.types.Context) -> None:
        if context.object is not None and context.object not in findings():
            self.draw_object(context.object)
        row = self.layout.row()
        row.operator("wend.check")
        row.operator("wend.export")
        for marker in findings():
            box = self.layout.box().column(align=True)
            box.operator("wend.visit", text=marker.name, icon="ERROR").marker = marker.name
            for line in textwrap.wrap(marker["problem"], 36) + textwrap.wrap(marker["remedy"], 36):
                box.label(text=line)


register, unregister = bpy.utils.register_classes_factory(
    (WendPreferences, WEND_OT_mark, WEND_OT_toggle, WEND_OT_export, WEND_OT_check, WEND_OT_visit, WEND_PT_panel))
