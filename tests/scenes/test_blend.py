"""`.blend` files, which Blender makes here."""

from mesh_files import RED, extents, hues, mesh_file, swatch, views, write
from pytest import approx

MAKE = """
import bpy

def cube(name, paint):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.mesh.primitive_cube_add()
    thing, material = bpy.context.object, bpy.data.materials.new("paint")
    thing.modifiers.new("stack", "ARRAY").relative_offset_displace = 0, 0, 1
    material.use_nodes = True
    thing.data.materials.append(material)
    paint(material.node_tree, material.node_tree.nodes["Principled BSDF"].inputs["Base Color"])
    bpy.ops.mesh.primitive_plane_add(size=50)
    studio, floor = bpy.data.collections.new("studio"), bpy.context.object
    bpy.context.scene.collection.children.link(studio)
    bpy.context.scene.collection.objects.unlink(floor)
    studio.objects.link(floor)
    studio.hide_render = thing.hide_viewport = True
    script = bpy.data.texts.new("run.py")
    script.from_string(f"open({folder + '/ran'!r}, 'w')")
    script.use_module = True
    bpy.ops.wm.save_as_mainfile(filepath=f"{folder}/set/{name}.blend")

def picture(path, pack):
    def paint(tree, colour):
        node = tree.nodes.new("ShaderNodeTexImage")
        node.image = bpy.data.images.load(f"{folder}/{path}")
        if pack:
            node.image.pack()
        tree.links.new(node.outputs[0], colour)
    return paint

cube("plain", lambda tree, colour: setattr(colour, "default_value", (0, 0.6, 0, 1)))
cube("packed", picture("a.png", True))
cube("beside", picture("set/a.png", False))
cube("outside", picture("secret.png", False))
"""


def test_a_blend_file_shows_what_it_would_render_and_runs_nothing(tmp_path, python):
    for name in ("a.png", "set/a.png", "secret.png"):
        write(tmp_path / name, swatch(RED))
    python("-c", f"folder = {str(tmp_path)!r}\n{MAKE}")
    folder = tmp_path / "set"

    assert "cannot open it" in mesh_file(write(folder / "bad.blend", "BLENDER-v300")).verdict().reason
    assert extents(folder / "plain.blend", up="z") == approx([0.5, 0.5, 1], abs=0.01)
    for name, shares in {
        "plain": [0, 1, 0],
        "packed": [1, 0, 0],
        "beside": [1, 0, 0],
        "outside": [0, 0, 0],
    }.items():
        assert hues(views(folder / f"{name}.blend")) == approx(shares, abs=0.05)
    assert "secret.png is missing, or outside" in mesh_file(folder / "outside.blend").verdict().warnings[0]
    assert not (tmp_path / "ran").exists()
