"""From one mesh file, as people have them, to a `Mesh`."""
