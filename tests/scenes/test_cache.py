import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

from lsme_env.scenes import building, objects
from lsme_env.scenes.cache import cached_arrays
from lsme_env.scenes.files import atomic
from lsme_env.scenes.nonsense.catalogue import Nonsense


def value(key, number):
    return cached_arrays(key, lambda: {"x": np.full(1000, number)})["x"][0]


def test_an_entry_is_made_once_for_each_key(empty_cache):
    assert [value("a", 1), value("a", 2), value("b", 3)] == [1, 1, 3]


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:100], lambda b: b[:-1] + b"\xff"])
def test_a_damaged_entry_is_made_again(empty_cache, damage):
    value("a", 1)
    [path] = empty_cache.glob("*/*")
    path.write_bytes(damage(path.read_bytes()))
    assert [value("a", 2), value("a", 3)] == [2, 2]


def test_a_cache_that_cannot_be_written_still_gives_results(empty_cache):
    empty_cache.write_text("a file where the folder should be")
    assert value("a", 1) == 1


def test_the_disk_cache_is_bounded_and_removes_only_its_own_files(empty_cache, monkeypatch):
    monkeypatch.setenv("LSME_CACHE_GIB", "0")
    value("a", 1)
    notes = next(empty_cache.iterdir()) / "notes.txt"
    notes.write_text("mine")
    for number in range(1000):
        value(str(number), number)
    assert len(list(empty_cache.glob("*/*.lsme"))) <= 256
    assert notes.read_text() == "mine"


def test_meshes_in_memory_are_counted_by_their_bytes():
    memory = objects._MESHES
    before = memory.currsize
    mesh = Nonsense(99).mesh("val0000", 0)
    assert memory.currsize - before == sum(array.nbytes for array in mesh.arrays().values())
    assert memory.maxsize == objects.MAX_MESH_BYTES


def test_many_processes_share_a_cold_cache(empty_cache):
    with ProcessPoolExecutor(4, multiprocessing.get_context("spawn")) as pool:
        meshes = list(pool.map(Nonsense(7).mesh, ["val0001"] * 8 + ["val0002"] * 8, [0] * 16))
    assert len({mesh.vertices.tobytes() for mesh in meshes}) == 2
    assert [path.suffix for path in empty_cache.glob("*/*")] == [".lsme"] * 2
    cached, built = Nonsense(7).mesh("val0001", 0).arrays(), Nonsense(7).build("val0001", 0).arrays()
    assert all(np.array_equal(cached[name], built[name]) for name in built)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "result.txt"
    path.write_text("old")
    with pytest.raises(RuntimeError), atomic(path) as temporary:
        temporary.write_text("half")
        raise RuntimeError
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_damaged_or_unwritable_machine_code_is_compiled_again(python, tmp_path):
    code = """
import resource, signal, sys
import numpy as np
from lsme_env.pointing import _nearest, nearest

if sys.argv[1:]:
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
print(nearest(np.eye(3, dtype=np.uint8), 0, 1), len(_nearest.stats.cache_hits))
"""

    def run(*arguments):
        return python("-B", "-c", code, *arguments, NUMBA_CACHE_DIR=tmp_path).stdout

    assert (run("full"), run(), run()) == ("1 0\n", "1 0\n", "1 1\n")
    [file] = tmp_path.rglob("*.nbc")
    file.write_bytes(file.read_bytes()[:500])
    assert (run(), run()) == ("1 0\n", "1 1\n")


def test_a_long_jobs_meshes_are_built_by_workers_and_only_once(empty_cache, solids, monkeypatch):
    monkeypatch.setattr("lsme_env.scenes.workers.core_count", lambda: 2)
    monkeypatch.setattr(building, "_LEAST_MISSING", 2)
    monkeypatch.setattr(building, "_PER_WORKER", 1)
    wanted = [("cube", 0), ("slab", 0)]
    building.build_ahead(solids, wanted)
    assert all(solids.is_cached(*one) for one in wanted) and not solids.is_cached("ball", 0)
    assert np.array_equal(solids.load("slab", 0).vertices, solids.build("slab", 0).vertices)
    monkeypatch.setattr(building, "in_parallel", None)
    building.build_ahead(solids, wanted)
