from blind import blind_accuracies, blind_choices

from lsme_env.scenes.raster.renderer import Raster
from lsme_env.scenes.scene import Camera, Placement, Scene


def test_each_rule_picks_what_its_name_says(solids):
    upright = (0.0, 0.0, 0.0, 1.0)
    placements = (
        Placement("cube", 0, (-1.0, 0.0, 0.5), upright, 1.0),
        Placement("ball", 0, (1.0, 0.5, 0.5), upright, 0.1),
    )
    scene = Scene(placements, Camera((2.0, 0.0, 0.5), (0.0, 0.0, 0.5), 90.0))
    image, masks, _ = Raster(solids, 100).render(scene)
    image[masks == 1] = 255
    choices = blind_choices(scene, image, masks)
    assert {rule for rule in choices if choices[rule] == 1} == {
        "largest",
        "farthest",
        "most central",
        "brightest",
        "first mask",
    }
    assert len(choices) == 10


def test_no_blind_rule_finds_the_novel_nonsense_object(monkeypatch):
    # Building the meshes takes most of the time, and benchmarks/soundness.py plays them all.
    monkeypatch.setattr("lsme_env.scenes.nonsense.catalogue.N_INSTANCES", 3)
    accuracies = blind_accuracies(200, objects="nonsense", split="val", image_size=96)
    assert max(accuracies.values()) < 0.4, accuracies
