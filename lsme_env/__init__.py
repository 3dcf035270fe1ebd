"""Low-shot object learning with mutual exclusivity, as Gymnasium environments. Importing this registers them."""

import gymnasium

from lsme_env.variants import VARIANTS

for _id in VARIANTS:
    gymnasium.register(_id, entry_point="lsme_env.env:LSMEEnv", kwargs={"variant": _id})
