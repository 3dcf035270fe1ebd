"""Other people's renderers, each behind the same `Renderer` as `raster`."""
