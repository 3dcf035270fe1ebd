import pytest
from tiny_models import saved


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """A folder of small random models."""
    folder = tmp_path_factory.mktemp("models")
    for kind in ("owlvit", "owlv2", "dinov2", "dinov1"):
        saved(kind, folder)
    return folder
