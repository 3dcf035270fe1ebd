"""A software renderer in Numba. `renderer.Raster` runs the passes: visibility, shadows, shading, compose."""
