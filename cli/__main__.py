"""`python -m lsme_env.cli`, which is how `torchrun` starts the command."""

from lsme_env.cli.main import main

main(prog_name="lsme")
