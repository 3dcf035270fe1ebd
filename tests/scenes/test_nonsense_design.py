"""The generator of nonsense objects."""

from functools import cache

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from lsme_env.scenes.mesh import Mesh
from lsme_env.scenes.modelling import colour, ring
from lsme_env.scenes.nonsense.bodies import BODIES, Family
from lsme_env.scenes.nonsense.design import nonsense
from lsme_env.scenes.nonsense.dice import Dice
from lsme_env.scenes.nonsense.parts import PARTS, Part
from lsme_env.scenes.nonsense.sites import Ray, surface

CATEGORIES = range(40)


def streams(category: int, instance: int) -> tuple[np.random.Generator, np.random.Generator]:
    return np.random.default_rng([0, category]), np.random.default_rng([1, category, instance])


@cache
def mesh(category: int, instance: int) -> Mesh:
    return nonsense(*streams(category, instance)).to_mesh()


def count_pieces(built: Mesh) -> int:
    positions, index = np.unique(built.vertices.T, axis=0, return_inverse=True)
    faces = index.ravel()[built.faces]
    edges = faces.ravel(), np.roll(faces, 1, axis=0).ravel()
    return connected_components(coo_array((np.ones(faces.size), edges), shape=(len(positions),) * 2))[0]


def test_objects_are_connected() -> None:
    assert {count_pieces(mesh(category, 0)) for category in CATEGORIES} == {1}


def test_the_same_seeds_give_the_same_object() -> None:
    again = nonsense(*streams(3, 0)).to_mesh().arrays()
    for name, array in mesh(3, 0).arrays().items():
        np.testing.assert_array_equal(again[name], array)


def test_instances_take_the_same_draws_from_their_category() -> None:
    for category in CATEGORIES:
        (first, first_rng), (second, second_rng) = streams(category, 0), streams(category, 1)
        nonsense(first, first_rng)
        nonsense(second, second_rng)
        assert first.bit_generator.state == second.bit_generator.state


def test_an_instance_is_shaped_most_like_its_own_category() -> None:
    def gap(a: KDTree, b: KDTree) -> float:
        return a.query(b.data[::8])[0].mean() + b.query(a.data[::8])[0].mean()

    known, new = ([KDTree(mesh(c, instance).vertices.T) for c in CATEGORIES] for instance in (0, 1))
    nearest = [np.argmin([gap(a, b) for a in known]) for b in new]
    assert np.mean(np.equal(nearest, CATEGORIES)) > 0.85


def test_instances_of_a_category_differ_in_colour() -> None:
    def colours(instance: int) -> set[bytes]:
        return {row.tobytes() for row in mesh(0, instance).looks["colour"]}

    assert not colours(0) & colours(1)


def test_objects_are_light_and_not_needle_thin() -> None:
    meshes = [mesh(category, 0) for category in CATEGORIES]
    assert np.mean([built.faces.shape[1] for built in meshes]) < 2800
    assert min(np.median(np.ptp(built.vertices, axis=1)) for built in meshes) > 0.25


@pytest.mark.parametrize("family", BODIES)
def test_every_body_is_one_piece(family: Family) -> None:
    for category in range(4):
        assert count_pieces(family(Dice(*streams(category, 0))).shape.to_mesh()) == 1


@pytest.mark.parametrize("part", PARTS)
def test_every_part_is_one_piece_and_rooted_below_the_origin(part: Part) -> None:
    for category in range(4):
        shape = part(Dice(*streams(category, 0)), 0.2, colour("red"), colour("blue"))
        assert count_pieces(shape.to_mesh()) == 1
        assert shape.points[:, 2].min() < 0


def test_a_ray_through_a_hole_still_finds_the_surface() -> None:
    point, _ = surface(ring(0.3, 0.1), Ray(np.zeros(3), np.array([0, 0, 1.0])))
    assert np.hypot(np.hypot(*point[:2]) - 0.3, point[2]) == pytest.approx(0.1)
