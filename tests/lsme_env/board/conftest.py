import shlex
import shutil
import sys

import pytest
from click.testing import CliRunner

from lsme_env.board import verifying
from lsme_env.cli.main import main


@pytest.fixture
def lsme(tmp_path, monkeypatch, root):
    """The command, in a folder that has the template agent. The benchmark is its first three episodes."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(verifying, "BENCHMARK_SEEDS", range(3))
    shutil.copy(root / "examples/template_agent.py", "my_agent.py")

    def run(command, status=0):
        result = CliRunner().invoke(main, shlex.split(command), catch_exceptions=False)
        assert result.exit_code == status, result.stderr
        return result

    return run
