"""The built-in toys, in modules by family. `catalogue.Toys` is their object set."""
