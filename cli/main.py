"""The `lsme` command, which turns a user's mistake into one line."""

from typing import Any

import click

from lsme_env.cli import board, data, evaluate, lab, localize, pictures, reproduce, train
from lsme_env.scenes.errors import UserError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # Click ends quietly, as `| head` expects.
        except (UserError, OSError) as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(package_name="lsme-env")
def main() -> None:
    """Word learning with mutual exclusivity: score agents, run child studies, and bring or render data."""


for _command in (
    *(evaluate.evaluate, pictures.show, pictures.gallery),
    *(localize.localize, train.train, reproduce.reproduce),
    *(data.objects, data.generate, data.prepare, data.poses),
    *(board.verify, board.compare, board.report, board.leaderboard, board.audit),
    *(lab.experiment, lab.play, lab.export, lab.score),
):
    main.add_command(_command)
