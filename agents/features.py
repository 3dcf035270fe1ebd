"""A wrapper that shows a policy each object as a frozen encoder's features."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces

from lsme_env.agents.views import VIEWS
from lsme_env.scenes.errors import check_choice
from lsme_env.scenes.extras import require_extra
from lsme_env.wrappers import PerObject


class ObjectFeatures(PerObject):
    """`features`, (n_objects, D) float32 unit vectors. Around a vector env, all members' objects are encoded at once.

    The encoder, segmenter, view and backbone are as an agent's: names, files or functions. A tuned encoder brings
    its own view. With `only_cued`, a trial with a cue has features for that object alone, which halves the cost.
    """

    def __init__(
        self,
        env: Any,
        encoder: Any = "dinov2-small",
        segmenter: Any = None,
        *,
        view: str = "crop",
        only_cued: bool = False,
        keep: bool = False,
        backbone: str | Path | None = None,
        device: str | None = None,
    ) -> None:
        require_extra("agents", "ObjectFeatures")
        from lsme_env.agents.parts import make_encoder, make_segmenter

        check_choice("view", view, *VIEWS)
        options = {
            "encoder": encoder,
            "view": view,
            "only_cued": only_cued,
            "keep": keep,
            "backbone": backbone,
        }
        super().__init__(env, None if segmenter is None else make_segmenter(segmenter, device), **options)
        self._encoder, view = make_encoder(encoder, view, backbone, device)
        self._view, size = VIEWS[view][0], self.sizes.image_size
        [probe] = self.describe([(np.full((size, size, 3), 99, np.uint8), np.ones((size, size), bool))])
        space = spaces.Box(-1, 1, (self.sizes.n_objects, len(probe)), np.float32)
        self.describe_as("features", space, keep=keep, only_cued=only_cued)

    def describe(self, objects: Sequence[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
        from lsme_env.agents.bank import encoded

        return encoded(self._encoder, [self._view(image, inside) for image, inside in objects]).clip(-1, 1)
