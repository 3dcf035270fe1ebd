"""A training run's files: TensorBoard logs, a checkpoint and a learning curve."""

import time
from pathlib import Path

import numpy as np
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import configure
from tqdm import tqdm

from lsme_env.agents.rl.curves import SCORES, curve
from lsme_env.scenes.errors import UserError, checked_integer
from lsme_env.scenes.files import atomic, listed
from lsme_env.sizes import NOTE
from lsme_env.wrapping import is_altered, with_note

_SAVE_EVERY_S = 60
_RECENT = 100


def learn(model: BaseAlgorithm, steps: int, out: str | Path) -> Path:
    """Train, and return the path of the checkpoint, `model.zip` in a new folder `out`.

    That and `curve.png` are written every minute and at the end, also after Ctrl-C. TensorBoard's logs and
    `progress.csv` have `rollout/sa` and `rollout/lsa`, over the last 100 episodes.
    """
    out, steps = Path(out).expanduser(), checked_integer("steps", steps, 1, 10**12)
    if out.exists() and (not out.is_dir() or listed(out)):
        raise UserError(f"{out} is not empty: choose a new folder")
    if (envs := model.get_env()) is None:
        raise UserError("the model has no env: pass one to its load, or call set_env")
    # A loaded model keeps its old space, whose note may name other parts than those it now learns with.
    note = None if is_altered(envs.unwrapped) else getattr(envs.observation_space, NOTE, None)
    note = note and note | {"normalized": model.get_vec_normalize_env() is not None}
    model.observation_space = with_note(model.observation_space, note)
    model.set_logger(configure(str(out), ["tensorboard", "csv"]))
    with tqdm(desc="Learning", total=steps, unit=" steps", disable=None) as bar:
        run = _Run(out, bar)
        try:
            model.learn(steps, run, reset_num_timesteps=model.num_timesteps == 0)
        except KeyboardInterrupt:
            run.save(model)
            raise
        finally:
            model.logger.close()
            # A later call of the model's own `learn` makes a new one.
            model._custom_logger = False
    run.save(model)
    return out / "model.zip"


class _Run(BaseCallback):
    def __init__(self, out: Path, bar: tqdm) -> None:
        super().__init__()
        self._out, self._bar, self._saved_at = out, bar, time.monotonic()
        self._episodes: dict[str, list[tuple[int, float]]] = {name: [] for name in SCORES}

    def save(self, model: BaseAlgorithm) -> None:
        with atomic(self._out / "model.zip") as temporary:
            model.save(temporary)
        if normalizer := model.get_vec_normalize_env():
            with atomic(self._out / "vec_normalize.pkl") as temporary:
                normalizer.save(str(temporary))
        with atomic(self._out / "curve.png") as temporary:
            curve(self._episodes, (getattr(model.observation_space, NOTE) or {}).get("sizes")).savefig(
                temporary, dpi=120
            )
        self._saved_at = time.monotonic()

    def _on_step(self) -> bool:
        self._bar.update(self.training_env.num_envs)
        for info in self.locals["infos"]:
            for name in info.keys() & SCORES.keys():
                self._episodes[name].append((self.num_timesteps, float(info[name])))
                self.logger.record(
                    f"rollout/{name}", np.mean([one for _, one in self._episodes[name][-_RECENT:]])
                )
        return True

    def _on_rollout_start(self) -> None:
        if time.monotonic() - self._saved_at > _SAVE_EVERY_S:
            self.save(self.model)
