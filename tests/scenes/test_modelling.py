import math

import numpy as np
import pytest
import trimesh
from hypothesis import given
from hypothesis import strategies as st

from lsme_env.scenes import modelling as m
from lsme_env.scenes.modelling.solid import COLOUR, NORMAL
from lsme_env.scenes.modelling.thinning import thinned

RED = (1, 0, 0)


def measured(shape):
    [solid] = shape.fuse().solids
    return trimesh.Trimesh(solid.vertices, solid.faces, process=False)


def area_of(shape, rgb):
    [solid] = shape.solids
    areas = trimesh.triangles.area(solid.vertices[solid.faces])
    return areas[np.isclose(solid.corners[:, 0, COLOUR], rgb).all(axis=1)].sum()


@pytest.mark.parametrize(
    ("shape", "volume"),
    [
        (m.box(1, 0.5, 0.2), 0.1),
        (m.box(1, 1, 1, round=0.1), 0.8**3 + 6 * 0.64 * 0.1 + 3 * math.pi * 0.008 + 4 / 3 * math.pi * 0.001),
        (m.ball(0.5, 0.4, 0.3), 4 / 3 * math.pi * 0.06),
        (m.cylinder(0.4, 1), math.pi * 0.16),
        (m.cylinder(0.4, 1, top=0), math.pi * 0.16 / 3),
        (
            m.lathe([(0, 0), (0.5, 0), (0.5, 1), (0.4, 1), (0.4, 0.1), (0, 0.1)]),
            math.pi * (0.25 - 0.16 * 0.9),
        ),
        (m.ring(0.4, 0.2), 2 * math.pi**2 * 0.4 * 0.04),
        (m.limb((0, 0, 0), (0, 1, 0), 0.2), math.pi * 0.04 + 4 / 3 * math.pi * 0.008),
        (m.sweep([(0, 0, 0), (1, 0, 0)], 0.3, flat=0.5, blunt=True), math.pi * 0.045),
        (m.extrude([(0, 0), (0, 1), (0.5, 1), (0.5, 0.5), (1, 0.5), (1, 0)], 0.2), 0.15),
        (m.loft([(0, 0.3, 0, 0.4), (1, 0.3, 0, 0.4)]), math.pi * 0.06),
        (m.hull([(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]), 1 / 6),
        (m.box(1, 1, 1) | m.box(1, 1, 1).move(0.5, 0.5, 0.5), 1.875),
        (m.box(1, 1, 1) - m.box(1, 1, 1).move(0.5, 0.5, 0.5), 0.875),
        (m.box(1, 1, 1) & m.box(1, 1, 1).move(0.5, 0.5, 0.5), 0.125),
        (m.box(0.5, 0.5, 0.5).move(y=1).mirror(), 0.25),
        (m.box(0.5, 0.5, 0.5).move(x=1).around(3), 0.375),
    ],
)
def test_shapes_are_watertight_with_known_volumes(shape, volume):
    assert measured(shape).is_watertight
    assert measured(shape).volume == pytest.approx(volume, rel=0.05)


@given(st.tuples(*[st.floats(-180, 180)] * 3), st.tuples(*[st.sampled_from([-2, -1, 0.5, 1])] * 3))
def test_normals_point_outward_after_turning_stretching_and_carving(angles, factors):
    [solid] = (m.ball(0.5) - m.ball(0.3).move(x=0.4)).turn(*angles).scale(*factors).solids
    crosses = trimesh.triangles.cross(solid.vertices[solid.faces])
    assert (np.einsum("fci,fi->fc", solid.corners[..., NORMAL], crosses) > -1e-9).all()


def test_a_cylinder_is_smooth_around_and_sharp_at_its_rims():
    [solid] = m.cylinder(0.5, 1).solids
    assert set(solid.corners[..., 2].round(3).ravel()) == {-1, 0, 1}
    side = np.abs(solid.corners[..., 2]) < 0.5
    assert solid.corners[side][:, :2] == pytest.approx(2 * solid.vertices[solid.faces][side][:, :2], abs=0.01)


@pytest.mark.parametrize(
    ("where", "area"),
    [
        (m.above(0.2), 1 + 4 * 0.3),
        (m.stripes((0, 0, 1), [-0.2, 0.2], 0.1), 0.8),
        (m.spots((0.5, 0, 0), 0.2), math.pi * 0.04),
        (m.above(0.1) & ~m.beyond((1, 0, 0), 0), 0.5 + 0.4 * 2),
    ],
)
def test_paint_covers_just_its_region_and_opens_no_cracks(where, area):
    painted = m.box(1, 1, 1).paint("red", where)
    assert area_of(painted, RED) == pytest.approx(area, rel=0.1)
    assert measured(painted).is_watertight


def test_a_carved_surface_has_the_cutters_paint():
    assert area_of(m.box(1, 1, 1) - m.box(0.2, 0.2, 2).paint("red"), RED) == pytest.approx(0.8, rel=1e-4)


def test_hit_finds_the_outermost_surface_and_place_aims_along_it():
    point, normal = (m.ball(0.5) | m.ball(0.2)).hit((0, 0, 0), (0, 3, 4))
    assert point == pytest.approx((0, 0.3, 0.4), abs=0.01)
    assert np.linalg.norm(m.cylinder(0.01, 0.5).place(point, normal).points, axis=1).max() == pytest.approx(
        1, abs=0.01
    )
    with pytest.raises(ValueError, match="misses"):
        m.ball(0.5).hit((2, 0, 0), (0, 0, 1))


def test_thinning_removes_triangles_and_keeps_the_shape_and_its_paint():
    shape = (m.ball(0.4) | m.ball(0.2).move(x=0.4).around(5)).fuse().paint("red", m.spots((0, 0, 0.4), 0.2))
    thin = m.Shape((thinned(shape.solids[0]),))
    assert len(thin.solids[0].faces) < 0.9 * len(shape.solids[0].faces)
    assert measured(thin).is_watertight
    assert measured(thin).volume == pytest.approx(measured(shape).volume, rel=0.005)
    assert area_of(thin, RED) == pytest.approx(area_of(shape, RED), rel=0.02)


def test_a_mesh_is_normalised_and_darker_inside_a_cup():
    mesh = (m.cylinder(1, 3) - m.cylinder(0.7, 3).move(z=0.5)).move(5, 5, 5).to_mesh()
    assert mesh.vertices.min(axis=1) == pytest.approx(-mesh.vertices.max(axis=1), abs=1e-3)
    assert np.ptp(mesh.vertices[2]) == 1
    radius, z, openness = np.hypot(*mesh.vertices[:2]), mesh.vertices[2], mesh.looks["openness"]
    assert openness[radius > 0.3].min() > 240
    assert openness[(radius > 0.2) & (radius < 0.3) & (np.abs(z + 1 / 3) < 0.01)].max() < 170
