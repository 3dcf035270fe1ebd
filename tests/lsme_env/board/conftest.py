import shutil

import pytest

from lsme_env.board import verifying


@pytest.fixture
def lsme(lsme, monkeypatch, root):
    """The command, in a folder that has the template agent. The benchmark is its first three episodes."""
    monkeypatch.setattr(verifying, "BENCHMARK_SEEDS", range(3))
    shutil.copy(root / "examples/template_agent.py", "my_agent.py")
    return lsme
