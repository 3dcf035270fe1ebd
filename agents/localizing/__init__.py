"""Few-shot localisation on photos."""

from lsme_env.scenes.extras import require_extra

require_extra("agents", "localising")

from lsme_env.agents.localizing.challenge import localize_files  # noqa: E402
from lsme_env.agents.localizing.drawing import draw  # noqa: E402
from lsme_env.agents.localizing.localizer import Detection, Localizer, localize  # noqa: E402

__all__ = ["Detection", "Localizer", "draw", "localize", "localize_files"]
