"""A training run's files: TensorBoard logs, a checkpoint and a learning curve."""

import time
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import configure
from tqdm import tqdm

from lsme_env.scenes.errors import UserError, checked_integer
from lsme_env.scenes.files import atomic, listed
from lsme_env.sizes import NOTE
from lsme_env.wrapping import is_altered, with_note

_SAVE_EVERY_S = 60
_POINTS, _RECENT = 25, 100
_SCORES = {
    "sa": ("SA", "n_objects", "#1f6fb2"),
    "lsa": ("LSA", "n_way", "#c8553d"),
    "f1": ("F1", "", "#1c8a4c"),
}
"""Each one's label, the size that sets its chance level if one does, and its colour."""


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
        self._episodes: dict[str, list[tuple[int, float]]] = {name: [] for name in _SCORES}

    def save(self, model: BaseAlgorithm) -> None:
        with atomic(self._out / "model.zip") as temporary:
            model.save(temporary)
        if normalizer := model.get_vec_normalize_env():
            with atomic(self._out / "vec_normalize.pkl") as temporary:
                normalizer.save(str(temporary))
        with atomic(self._out / "curve.png") as temporary:
            self._curve((getattr(model.observation_space, NOTE) or {}).get("sizes")).savefig(
                temporary, dpi=120
            )
        self._saved_at = time.monotonic()

    def _on_step(self) -> bool:
        self._bar.update(self.training_env.num_envs)
        for info in self.locals["infos"]:
            for name in info.keys() & _SCORES.keys():
                self._episodes[name].append((self.num_timesteps, float(info[name])))
                self.logger.record(
                    f"rollout/{name}", np.mean([one for _, one in self._episodes[name][-_RECENT:]])
                )
        return True

    def _on_rollout_start(self) -> None:
        if time.monotonic() - self._saved_at > _SAVE_EVERY_S:
            self.save(self.model)

    def _curve(self, sizes: dict[str, int] | None) -> Figure:
        figure = Figure((6.4, 3.8), layout="constrained")
        axes = figure.subplots()
        for name, (label, size, colour) in _SCORES.items():
            if episodes := self._episodes[name]:
                groups = np.array_split(np.array(episodes), max(1, min(_POINTS, len(episodes) // 16)))
                steps, means = np.array([group.mean(axis=0) for group in groups]).T
                errors = np.array([1.96 * group[:, 1].std() / len(group) ** 0.5 for group in groups])
                axes.plot(steps, 100 * means, ".-", color=colour, label=label)
                axes.fill_between(
                    steps, 100 * (means - errors), 100 * (means + errors), color=colour, alpha=0.15, lw=0
                )
                if sizes and size:
                    axes.axhline(100 / sizes[size], color=colour, linestyle=":", label=f"{label} by chance")
        axes.set(xlabel="Steps", ylabel="Percent, with 95% intervals", xlim=(0, None), ylim=(0, 100))
        axes.set_title("Training episodes, with sampled actions")
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.spines[["top", "right"]].set_visible(False)
        if axes.lines:
            figure.legend(frameon=False, ncols=4, loc="outside lower center")
        return figure
