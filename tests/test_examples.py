from PIL import Image


def test_the_episode_example_writes_every_frame(python, root, tmp_path):
    assert "LSA" in python(root / "examples/play_episode.py").stdout
    assert Image.open(tmp_path / "out/random_episode.webp").n_frames == 21


def test_a_clone_that_shadows_the_installed_package_still_has_its_subpackages(python, root):
    code = f"""
import sys
sys.path.insert(0, {str(root)!r})
sys.meta_path = [finder for finder in sys.meta_path if "editable" not in finder.__module__]
import lsme_env.scenes.errors as errors
print(errors.__file__)
"""
    assert python("-c", code).stdout == f"{root / 'scenes/errors.py'}\n"
