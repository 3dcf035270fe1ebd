"""`lsme reproduce`: the LSME paper's experiments, on our scenes and beside its numbers."""
