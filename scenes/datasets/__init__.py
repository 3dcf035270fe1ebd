"""Rendered scenes on disk, in the folder layout of the LSME paper's release."""
