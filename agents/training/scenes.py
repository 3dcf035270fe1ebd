"""Scenes to train and to validate on."""

from collections.abc import Iterator, Sequence

from lsme_env.agents.segmenters.network import SIDE
from lsme_env.agents.training.stock import Shelf, Stock, shelves
from lsme_env.scenes.backdrops import PLAIN, ROOMS
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.frame import Frame
from lsme_env.scenes.raster.renderer import Raster
from lsme_env.scenes.registry import load_objects
from lsme_env.scenes.sampling import sample_views
from lsme_env.scenes.streams import Stream

_PLAIN_SHARE = 0.08


class TrainingScenes:
    """Renders a stock's objects, dropped in the built-in rooms or now and then on the plain backdrop."""

    def __init__(self, stock: Stock) -> None:
        self.stock, self._raster = stock, Raster(stock, SIDE)

    def views(self, cast: Sequence[tuple[str, int]], stream: Stream, count: int = 1) -> list[Frame]:
        """One layout from `count` cameras. Mask numbers follow the cast."""
        scenery = PLAIN if (stream / "plain").uniforms(1)[0] < _PLAIN_SHARE else ROOMS
        try:
            scenes = sample_views(self._raster, cast, "dropped", stream, scenery, count)
        except UserError:
            # A variation can be too thin to show. One in a million must not end a long run.
            plain = [self.stock.original(*one) for one in cast]
            scenes = sample_views(self._raster, plain, "dropped", stream / "again", scenery, count)
        return [self._raster.render(scene) for scene in scenes]


def validation_stock(name: str) -> Stock:
    """A set's val categories as they are, or else those that were trained on."""
    objects = load_objects(name)
    val = [Shelf(objects, objects.splits["val"], 1)] if "val" in objects.splits else None
    return Stock(val or shelves(name), stretch=0, repaint=0)


def validation_scenes(name: str, count: int) -> Iterator[Frame]:
    """Scenes of one to six objects from `validation_stock`."""
    scenes = TrainingScenes(validation_stock(name))
    for index in range(count):
        stream = Stream("validation") / index
        yield from scenes.views(scenes.stock.draw(1 + index % 6, stream), stream)
