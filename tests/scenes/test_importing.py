"""Meshes as people have them."""

import json
import struct
import zlib

import numpy as np
import pytest
import trimesh
from hypothesis import given
from hypothesis import strategies as st
from mesh_files import (
    BLUE,
    CORNERS,
    GREEN,
    QUADS,
    RED,
    box,
    cube,
    extents,
    hues,
    mesh_file,
    painted_cube,
    swatch,
    views,
    write,
)
from PIL import Image
from pytest import approx
from trimesh.visual import TextureVisuals
from trimesh.visual.material import PBRMaterial

from lsme_env.scenes.folders.layout import USUAL_UP
from lsme_env.scenes.importing import gltf, limits, simplify
from lsme_env.scenes.physics import collision_hull, drop

ALL_RED, ALL_GREEN = approx([1, 0, 0], abs=0.04), approx([0, 1, 0], abs=0.04)
FRONT = [(1.2, 0, 0)]


def halves(first, second):
    """The first colour is on top."""
    picture = Image.new("RGBA", (32, 32), first)
    picture.paste(second, (0, 16, 32, 32))
    return picture


def card(**material):
    """Upright, facing +z, with its texture the right way up."""
    mesh = trimesh.Trimesh([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)], [(0, 1, 2), (0, 2, 3)])
    mesh.visual = TextureVisuals(mesh.vertices[:, :2], PBRMaterial(**material))
    return mesh


def edited(glb, edit):
    end = 20 + int.from_bytes(glb[12:16], "little")
    tree = json.loads(glb[20:end])
    edit(tree)
    text = json.dumps(tree).encode().ljust(4096)
    return struct.pack("<4s3I4s", b"glTF", 2, len(glb) - end + 4116, 4096, b"JSON") + text + glb[end:]


@pytest.mark.parametrize(
    ("line", "file"),
    [
        ("../images/a.png", "images/a.png"),
        ("..\\images\\a.png", "images/a.png"),
        ("../../../shared/a.png", "../../shared/a.png"),
        ("Textures/A.PNG", "models/textures/a.png"),
        ("-s 1 1 1 a.png", "models/a.png"),
        ("-clamp off -o 0.5 -bm 1 old oak 2.png", "models/old oak 2.png"),
        ("C:\\Users\\someone\\a.png", "models/a.png"),
        ("C:\\work\\Map #1.png", "models/tex/Map #1.png"),
        ("che\u0302ne.png", "models/ch\u00eane.png"),
    ],
)
def test_a_texture_is_found_however_it_is_spelled(tmp_path, line, file):
    path = painted_cube(tmp_path / "chair/1/models/model.obj", f"Kd 0 0 0\nmap_Kd {line}")
    write((tmp_path / "chair/1" / file).resolve(), swatch(RED))
    assert hues(views(path, root=tmp_path)) == ALL_RED
    assert mesh_file(path, tmp_path).verdict().warnings == []


@pytest.mark.parametrize("line", ["../../private/a.png", "{outside}", "link.png", "nowhere.png"])
def test_a_texture_that_is_missing_or_outside_the_folder_is_reported(tmp_path, line):
    outside = write(tmp_path / "private/a.png", swatch(RED))
    path = painted_cube(tmp_path / "set/chair/a.obj", f"Kd 0 0.8 0\nmap_Kd {line.format(outside=outside)}")
    path.with_name("link.png").symlink_to(outside)
    assert hues(views(path, root=tmp_path / "set")) == ALL_GREEN
    [warning] = mesh_file(path, tmp_path / "set").verdict().warnings
    assert ".png is missing, or outside" in warning


def test_a_gltf_reads_no_buffer_outside_the_folder(tmp_path):
    files = trimesh.exchange.gltf.export_gltf(box().scene(), merge_buffers=True)
    tree = json.loads(files.pop("model.gltf"))
    [(name, buffer)] = files.items()
    write(tmp_path / "set/my data.bin", buffer), write(tmp_path / name, buffer)
    for uri, loads in (("my%20data.bin", True), (f"../{name}", False)):
        tree["buffers"][0]["uri"] = uri
        reason = mesh_file(write(tmp_path / "set/a.gltf", json.dumps(tree))).verdict().reason
        assert reason is None if loads else "outside" in reason


@pytest.mark.parametrize("mode", ["LA", "L", "P", "1", "I;16", "RGBA"])
def test_textures_of_every_mode_show(tmp_path, mode):
    grey = halves((0, 0, 0), (255, 255, 255)).convert("L")
    write(
        tmp_path / "a.png",
        Image.fromarray(np.asarray(grey, np.uint16) * 257) if mode == "I;16" else grey.convert(mode),
    )
    [frame] = views(painted_cube(tmp_path / "a.obj", "map_Kd a.png"), FRONT)
    assert np.mean(frame.image[frame.masks > 0, 0] < 70) == approx(0.5, abs=0.1)


def test_a_repeating_texture_repeats(tmp_path):
    write(tmp_path / "a.png", halves(RED, BLUE))
    [frame] = views(painted_cube(tmp_path / "a.obj", "map_Kd a.png", repeats=4), FRONT)
    lines = [(frame.image[:, 48], frame.masks[:, 48]), (frame.image[48], frame.masks[48])]
    assert max(np.count_nonzero(np.diff(rgb[on > 0, 0] > rgb[on > 0, 2])) for rgb, on in lines) == 7


def test_a_glb_texture_is_the_right_way_up_and_can_be_moved(tmp_path):
    def move(tree):
        use = tree["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]
        use["extensions"] = {"KHR_texture_transform": {"offset": [0, 0.5]}}

    glb = card(baseColorTexture=halves(RED, BLUE)).export(file_type="glb")
    for data, top in ((glb, 0), (edited(glb, move), 2)):
        [frame] = views(write(tmp_path / "a.glb", data), FRONT)
        assert (frame.image[36, 48].argmax(), frame.image[60, 48].argmax()) == (top, 2 - top)


def test_what_is_clear_is_cut_away_unless_the_material_is_opaque(tmp_path):
    def area(mode):
        mesh = card(baseColorTexture=halves(RED, (*RED, 0)), alphaMode=mode)
        return np.count_nonzero(
            views(write(tmp_path / "a.glb", mesh.export(file_type="glb")), FRONT)[0].masks
        )

    assert area("MASK") == approx(area("OPAQUE") / 2, rel=0.1)


@pytest.mark.parametrize(
    ("kind", "per"), [("ply", "vertex"), ("ply", "face"), ("glb", "vertex"), ("obj", "vertex")]
)
def test_vertex_and_face_colours_survive(tmp_path, kind, per):
    setattr((mesh := box()).visual, f"{per}_colors", (0, 200, 0, 255))
    assert hues(views(write(tmp_path / f"a.{kind}", mesh.export(file_type=kind)))) == ALL_GREEN


def test_a_ply_keeps_its_texture(tmp_path):
    write(tmp_path / "a.png", halves(RED, BLUE))
    head = "ply\nformat ascii 1.0\ncomment TextureFile a.png\nelement vertex 4\n"
    head += "".join(f"property float {name}\n" for name in "xyz") + "element face 2\n"
    head += "property list uchar int vertex_indices\nproperty list uchar float texcoord\nend_header\n"
    body = "0 0 0\n1 0 0\n1 1 0\n0 1 0\n3 0 1 2 6 0 0 1 0 1 1\n3 0 2 3 6 0 0 1 1 0 1\n"
    assert hues(views(write(tmp_path / "a.ply", head + body), FRONT)) == approx([0.5, 0, 0.5], abs=0.1)


def test_a_binary_ply_may_mix_quads_and_triangles(tmp_path):
    head = "ply\nformat binary_little_endian 1.0\nelement vertex 8\n"
    head += "".join(f"property float {name}\n" for name in "xyz") + "element face 7\n"
    head += "property list uchar uint vertex_indices\n"
    head += "".join(f"property uchar diffuse_{name}\n" for name in ("red", "green", "blue")) + "end_header\n"
    faces = [(1, 2, 4), (1, 4, 3), *QUADS[1:]]
    body = b"".join(struct.pack(f"<B{len(f)}I3B", len(f), *np.subtract(f, 1), *GREEN) for f in faces)
    frames = views(write(tmp_path / "a.ply", head.encode() + np.float32(CORNERS).tobytes() + body))
    assert hues(frames) == ALL_GREEN
    assert np.array_equal(frames[1].masks, views(write(tmp_path / "a.obj", cube()))[1].masks)


def test_a_colourless_mesh_gets_a_colour_from_its_name(tmp_path):
    def colour(name):
        return tuple(
            mesh_file(write(tmp_path / name, box().export(file_type="stl"))).mesh().looks["colour"][0]
        )

    assert colour("a.stl") == colour("a.stl")
    assert len({colour(f"{name}.stl") for name in "abcd"}) == 4


@given(
    st.lists(
        st.sampled_from(["as is", "flipped", "doubled", "twice", "back on other diagonal"]),
        min_size=6,
        max_size=6,
    )
)
def test_flipped_and_doubled_faces_leave_no_holes(tmp_path_factory, faults):
    folder, quads = tmp_path_factory.mktemp("winding"), []
    for (a, b, c, d), fault in zip(QUADS, faults, strict=True):
        quads += [(a, b, c, d)] * {"flipped": 0, "twice": 2}.get(fault, 1)
        quads += {
            "flipped": [(a, d, c, b)],
            "doubled": [(a, d, c, b)],
            "back on other diagonal": [(d, c, b, a)],
        }.get(fault, [])
    clean = views(painted_cube(folder / "clean.obj", "Kd 0.8 0 0"))
    for frame, wanted in zip(
        views(painted_cube(folder / "a.obj", "Kd 0.8 0 0", quads=quads)), clean, strict=True
    ):
        assert np.count_nonzero(frame.masks != wanted.masks) < 10
        assert np.mean(np.abs(frame.image.astype(int) - wanted.image).max(axis=2) > 25) < 0.005


@pytest.mark.parametrize("back", ["f 1 4 3 2", "f 4 3 2 1"])
def test_each_side_of_a_doubled_sheet_has_its_own_colour_without_speckle(tmp_path, back):
    write(tmp_path / "a.mtl", "newmtl Paint #1\nKd 0.8 0 0\nnewmtl Paint #2\nKd 0 0.8 0\n")
    points = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
    path = write(tmp_path / "a.obj", f"{points}usemtl Paint #2\n{back}\nusemtl Paint #1\nf 1 2 3 4\nl 1 3\n")
    assert hues(views(path, [(1, 0.3, 0.3)])) == approx([1, 0, 0], abs=0.08)
    assert hues(views(path, [(-1, 0.3, 0.3)])) == approx([0, 1, 0], abs=0.08)


@pytest.mark.parametrize(
    "dialect",
    [
        lambda text: text + "v 9 9 9\nl 1 9\np 9\n",
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text.replace(" ", "\t"),
        lambda text: text.replace("\n", " # note\n  "),
        lambda text: b"# \xe9t\xe9\n" + text.strip().encode(),
        lambda text: text.replace("mtllib a.mtl", "mtllib other.mtl a.mtl"),
        lambda text: text.replace("mtllib a.mtl", "mtllib its old name.mtl"),
        lambda text: text.replace("f 1/1 2/2 4/3 3/4", "f -8/-4 -7/-3 -5/-2 -6/-1") + "v 9 9 9\nvt 9 9\n",
        lambda text: text.replace("f 1/1 2/2 4/3 3/4", "f 1 2 4 3"),
    ],
)
def test_dialects_of_obj_give_the_same_picture(tmp_path, dialect):
    write(tmp_path / "a.png", swatch(RED))
    path = painted_cube(tmp_path / "a.obj", "map_Kd a.png")
    clean = views(path)
    frames = views(write(path, dialect(path.read_text())))
    assert all(np.array_equal(a.masks, b.masks) for a, b in zip(frames, clean, strict=True))
    assert hues(frames) == ALL_RED


def test_a_concave_polygon_keeps_its_notch(tmp_path):
    outline = [(0, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)]
    path = write(tmp_path / "u.obj", "".join(f"v {x} {y} 0\n" for x, y in outline) + "f 1 2 3 4 5 6 7 8\n")
    [frame] = views(path, FRONT)
    assert frame.masks[42, [32, 48, 64]].tolist() == [1, 0, 1]


def test_glb_parts_keep_their_nested_and_mirrored_transforms(tmp_path):
    scene, move = trimesh.Scene(), trimesh.transformations.translation_matrix
    scene.add_geometry(box(), "root", "part", transform=move((0, 1, 0)))
    scene.graph.update("child", "root", matrix=move((0, 3, 0)) @ np.diag([-2, 1, 1, 1]), geometry="part")
    assert extents(write(tmp_path / "a.glb", scene.export(file_type="glb"))) == approx(
        [0.25, 0.5, 1], abs=0.01
    )


def test_a_draco_glb_loads_or_names_the_cure(tmp_path, monkeypatch):
    data = box(1, 2, 4).export(file_type="glb", extension_draco=True)
    assert b"KHR_draco_mesh_compression" in data
    assert extents(write(tmp_path / "a.glb", data)) == approx([1, 0.25, 0.5], abs=0.01)
    monkeypatch.setattr(gltf, "find_spec", lambda name: None)
    assert "pip install DracoPy" in mesh_file(write(tmp_path / "b.glb", data)).verdict().reason


def test_a_fused_modelnet_header_loads(tmp_path):
    text = box(1, 2, 4).export(file_type="off").replace("OFF\n", "OFF")
    assert text.startswith("OFF8 12 0")
    assert extents(write(tmp_path / "a.off", text), up="z") == approx([0.5, 0.25, 1], abs=0.01)


@pytest.mark.parametrize(
    ("kind", "size", "offset", "up"),
    [
        ("obj", (200, 900, 300), (4e6, -2e6, 1e7), None),
        ("obj", (2e-6, 9e-6, 3e-6), (0, 0, 0), None),
        ("obj", (2, 3, 9), (0, 0, 4.5), None),
        ("obj", (2, 3, 9), (0, 0, 0), "z"),
        ("obj", (9, 3, 2), (0, 0, 0), "-x"),
        ("glb", (2, 9, 3), (0, 0, 0), None),
        ("stl", (2, 3, 9), (500, 500, 0), None),
        ("ply", (2, 9, 3), (0, 4.5, 0), None),
    ],
)
def test_a_tall_mesh_is_normalised_and_upright(tmp_path, kind, size, offset, up):
    data = box(*size).apply_translation(offset).export(file_type=kind)
    vertices = mesh_file(write(tmp_path / f"a.{kind}", data), up=up or USUAL_UP[kind]).mesh().vertices
    assert (vertices[2].min(), vertices[2].max()) == (-0.5, 0.5)
    assert sorted(vertices[:2].max(axis=1)) == approx([1 / 9, 1 / 6], abs=0.01)


def test_a_flat_mesh_shows_from_both_sides_and_lands_flat(tmp_path):
    path = write(tmp_path / "a.obj", cube(QUADS[:1]))
    assert all(np.count_nonzero(frame.masks) > 100 for frame in views(path))
    assert abs(drop(collision_hull(mesh_file(path).mesh()), 0)[1]) == approx(1, abs=0.01)


def sphere(kind, **options):
    return trimesh.creation.icosphere(2).export(file_type=kind, **options)


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.obj", "", "empty"),
        ("a.obj", "# nothing\n", "no faces"),
        ("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n", "no faces"),
        ("a.obj", cube().replace("v 1 1 1", "v nan 1 1"), "NaN"),
        ("a.obj", cube(size=(0, 0, 0)), "one point"),
        ("a.obj", cube(size=(1, 0, 0)), "no surface"),
        ("a.obj", cube(size=(1, 1e-3, 1e-3)), "too thin"),
        ("a.obj", cube() + "f 1/1 2/2 99/3\n", "damaged"),
        ("a.obj", cube()[:-8], "cut short"),
        ("a.obj", "\n".join(sphere("obj").split("\n")[:250]), "cut short"),
        ("a.obj", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        ("a.glb", sphere("glb")[:-100], "cut short"),
        ("a.glb", b"\xff" * 100, "damaged"),
        ("a.ply", sphere("ply")[:-100], "cut short"),
        ("a.ply", sphere("ply", encoding="ascii")[:-100], "cut short"),
        ("a.stl", sphere("stl")[:-100], "cut short"),
        ("a.stl", sphere("stl_ascii")[:-300], "cut short"),
        ("a.off", sphere("off").rsplit("\n", 20)[0], "cut short"),
        ("a.off", "OFF\n3000000 6000000 0\n", "past the limit of 4,000,000"),
    ],
    ids=lambda value: value if len(value) < 20 and isinstance(value, str) else "",
)
def test_a_broken_mesh_has_a_reason(tmp_path, name, content, reason):
    assert reason in mesh_file(write(tmp_path / name, content)).verdict().reason


@pytest.mark.parametrize("side", [9000, 60_000])
def test_what_is_too_large_is_refused_unread(tmp_path, side):
    def chunk(data):
        return (len(data) - 4).to_bytes(4) + data + zlib.crc32(data).to_bytes(4)

    header = b"IHDR" + struct.pack(">2I5B", side, side, 8, 2, 0, 0, 0)
    write(tmp_path / "a.png", b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT"))
    assert "8,192 × 8,192" in mesh_file(painted_cube(tmp_path / "a.obj", "map_Kd a.png")).verdict().reason
    with (tmp_path / "b.obj").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    assert "past the limit of 512 MiB" in mesh_file(tmp_path / "b.obj").verdict().reason


def test_a_heavy_mesh_is_simplified_with_its_shape_and_paint(tmp_path):
    ball = trimesh.creation.icosphere(6)
    ball.visual.vertex_colors = np.where(ball.vertices[:, 1:2] > 0, RED, BLUE).astype(np.uint8)
    path = write(tmp_path / "a.ply", ball.export(file_type="ply"))
    mesh = mesh_file(path).mesh()
    assert len(ball.faces) > 80_000 > 2 * simplify.BUDGET > mesh.faces.shape[1]
    assert np.linalg.norm(mesh.vertices.T[mesh.faces.T[:-16]].mean(axis=1), axis=1) == approx(0.5, abs=0.005)
    [frame] = views(path, FRONT)
    red, _, blue = frame.image.transpose(2, 0, 1)
    assert (red > blue)[:47][frame.masks[:47] > 0].all() and (blue > red)[49:][frame.masks[49:] > 0].all()


def test_a_lining_does_not_poke_through_when_simplified(tmp_path):
    scene = trimesh.Scene()
    for radius, colour, turn in ((0.5, RED, 0), (0.499, GREEN, 0.3)):
        ball = trimesh.creation.icosphere(5, radius).apply_transform(
            trimesh.transformations.euler_matrix(turn, 0, 0)
        )
        ball.visual = TextureVisuals(material=PBRMaterial(baseColorFactor=(*colour, 255)))
        scene.add_geometry(ball)
    assert hues(views(write(tmp_path / "a.glb", scene.export(file_type="glb"))))[1] < 0.01
