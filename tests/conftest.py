"""Tests share one cache folder of their own, never the user's."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from lsme_env.cli.main import main
from lsme_env.scenes.objects import ObjectSet

# Tests run in two processes, and torch's threads would spin against each other's.
if "PYTEST_XDIST_WORKER" in os.environ:
    os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(
            "LSME_CACHE", str((base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache")
        )
        yield


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LSME_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[1]


@pytest.fixture
def python(tmp_path):
    """Runs Python in a new process, in an empty folder, with extra environment variables."""

    def run(*arguments, **variables):
        environment = os.environ | {name: str(value) for name, value in variables.items()}
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stderr
        return done

    return run


@pytest.fixture
def lsme(tmp_path, monkeypatch):
    """Runs the command in this process, in an empty folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])

    def run(command, status=0):
        result = CliRunner().invoke(main, shlex.split(command), catch_exceptions=False)
        assert result.exit_code == status, result.stderr
        return result

    return run


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        assert shutil.which("chromium"), "these tests need Chromium on the PATH"
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="session")
def solids():
    """Simple shapes whose pictures and poses can be worked out by hand."""
    from lsme_env.scenes.modelling import above, ball, box, colour, cylinder

    shapes = {
        "ball": ball(0.5).paint("red"),
        "cube": box(1, 1, 1).paint(colour("blue").matte()),
        "crate": box(1, 1, 1).paint(colour("blue").matte("wood")),
        "slab": box(1, 0.7, 0.1).paint("green"),
        "rod": cylinder(0.08, 1).paint("white").paint("black", above(0.5)),
        "glossy": ball(0.5).paint(colour("red").glossy()),
        "chalky": ball(0.5).paint(colour("red").matte()),
    }

    class Solids(ObjectSet):
        name = fingerprint = "solids"
        splits = {"base": tuple(shapes)}  # noqa: RUF012

        def count(self, category):
            return 1

        def build(self, category, instance):
            return shapes[category].to_mesh()

    return Solids()
