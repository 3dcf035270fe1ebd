"""Low-shot object learning with mutual exclusivity, as Gymnasium environments. Importing this registers them."""

from pathlib import Path

import gymnasium

from lsme_env.variants import VARIANTS

# Python started in a clone finds this folder before any installed copy, and there the subpackages lie beside it.
if not Path(__file__).with_name("scenes").is_dir():
    __path__.append(str(Path(__file__).parents[1]))

for _id in VARIANTS:
    gymnasium.register(_id, entry_point="lsme_env.env:LSMEEnv", kwargs={"variant": _id})
gymnasium.register("LSME-Experiment-v0", entry_point="lsme_env.lab.env:ExperimentEnv")
