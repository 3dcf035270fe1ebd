"""A user's folder of meshes as an object set."""
