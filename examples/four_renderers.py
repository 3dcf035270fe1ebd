"""One scene in every renderer, side by side. It needs the pyrender and blender extras."""

import sys
from contextlib import closing

from PIL import Image, ImageDraw

from lsme_env.frames import font
from lsme_env.palette import INK, PAPER
from lsme_env.scenes.registry import RENDERERS, load_objects, make_renderer
from lsme_env.scenes.sampling import sample_scene
from lsme_env.scenes.streams import Stream

SIZE = 400

toys = load_objects("toys")
cast = [("dog", 0), ("teapot", 3), ("robot", 7)]
scene = sample_scene(make_renderer("raster", toys, SIZE), cast, "upright", Stream("example") / 98)

sheet = Image.new("RGB", (SIZE * len(RENDERERS), SIZE + 40), PAPER)
for column, name in enumerate(RENDERERS):
    with closing(make_renderer(name, toys, SIZE)) as renderer:
        sheet.paste(Image.fromarray(renderer.render(scene).image), (column * SIZE, 0))
    ImageDraw.Draw(sheet).text(((column + 0.5) * SIZE, SIZE + 20), name, INK, font(24), anchor="mm")
sheet.save(sys.argv[1] if len(sys.argv) > 1 else "renderers.png", quality=90)
