"""The nonsense object set: categories that no pretrained model has seen."""

from lsme_env.scenes.mesh import Mesh
from lsme_env.scenes.objects import ObjectSet, modelled_fingerprint
from lsme_env.scenes.streams import Stream

N_INSTANCES = 20

SPLITS = {
    split: tuple(f"{split}{number:04}" for number in range(count))
    for split, count in {"base": 40, "train": 4000, "val": 100, "test": 200}.items()
}


class Nonsense(ObjectSet):
    """Part-built objects. Each `catalogue_seed` gives the same names to wholly new categories."""

    name = "nonsense"
    splits = SPLITS

    def __init__(self, catalogue_seed: int = 0) -> None:
        self._stream = Stream("nonsense") / catalogue_seed
        self.fingerprint = f"{modelled_fingerprint('nonsense/*.py')}/{catalogue_seed}"

    def count(self, category: str) -> int:
        return N_INSTANCES

    def build(self, category: str, instance: int) -> Mesh:
        from lsme_env.scenes.nonsense.design import nonsense

        kind = self._stream / category
        return nonsense(kind.generator(), (kind / instance).generator()).to_mesh()
