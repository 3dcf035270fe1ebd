"""The one training loop: mixed precision, checkpoints, TensorBoard, and several processes under `torchrun`."""

import os
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, distributed, nn
from torch.optim import Optimizer
from torch.utils.data import DataLoader, Dataset
from torch.utils.tensorboard import SummaryWriter
from tqdm import tqdm

from lsme_env.agents.devices import choose_device, fast_dtype, mixed_precision
from lsme_env.agents.weight_files import Card, read_weights, write_weights
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.streams import Stream
from lsme_env.scenes.workers import core_count

_CHECKPOINT = "lsme-checkpoint/1"
_CHECKPOINT_EVERY_S = 60
_WARM_UP = 0.02
_COOL_DOWN = 0.6
"""Fractions of the steps, over which the learning rate rises from nothing, and falls to it."""

Batches = Callable[[int, Stream], Sequence[Any]]
"""From a step and its stream, the arrays that a `Lesson` is called with."""


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """All that decides the weights. It is saved with them."""

    steps: int
    batch_size: int
    """For each process."""
    learning_rate: float
    seed: int = 0
    objects: tuple[str, ...] = ("nonsense",)


class Lesson(nn.Module, ABC):
    """A network with its loss. Calling it on a batch gives named losses, whose sum is minimised.

    Checkpoints hold its buffers, and the parameters that need gradients.
    """

    @abstractmethod
    def optimisers(self) -> list[Optimizer]:
        """Each at its peak learning rate."""

    @abstractmethod
    def speed_up(self) -> None:
        """Compile what is worth compiling."""

    def finish(self) -> None:
        """Called once, after the last step."""
        self.eval()

    @abstractmethod
    def save(self, path: Path, card: Card) -> None:
        """Write the finished weights."""

    @abstractmethod
    def validate(self) -> dict[str, float]:
        """Named scores, on objects that it was not trained on if there are any."""


def train(
    prepare: Callable[[], tuple[Lesson, Batches]],
    recipe: Recipe,
    out: Path,
    *,
    device: str | None = None,
    compiled: bool = False,
) -> Card | None:
    """Train, write the weights to `out`, and return their card, in the first process only.

    A checkpoint beside `out` lets an interrupted run go on, and is removed at the end.
    """
    checkpoint = out.with_name(f"{out.name}.checkpoint")
    with _processes(choose_device(device)) as (where, rank, processes), ExitStack() as stack:
        torch.manual_seed(recipe.seed)
        lesson, batches = prepare()
        optimisers = lesson.to(where).optimisers()
        settings = asdict(recipe) | {"objects": list(recipe.objects), "processes": processes}
        card: Card = {"recipe": settings, "step": 0, "seconds": 0}
        if checkpoint.exists():
            card = _resume(checkpoint, settings, lesson, optimisers)
        peaks = [(group, group["lr"]) for optimiser in optimisers for group in optimiser.param_groups]
        if compiled:
            lesson.speed_up()
        model = (
            nn.parallel.DistributedDataParallel(lesson, broadcast_buffers=False) if processes > 1 else lesson
        )
        scaler = torch.GradScaler(where.type, enabled=fast_dtype(where) == torch.float16)
        log = (
            None
            if rank
            else stack.enter_context(SummaryWriter(out.with_suffix(".logs"), purge_step=card["step"]))
        )

        steps = range(card["step"], recipe.steps)
        loader = _loader(_Steps(batches, Stream("training") / recipe.seed / rank), steps, _spare_cores(where))
        progress = tqdm(loader, "Training", recipe.steps, initial=steps.start, disable=True if rank else None)
        started, saved = time.monotonic() - card["seconds"], time.monotonic()
        for step, batch in enumerate(progress, steps.start):
            fraction = (step + 0.5) / recipe.steps
            for group, peak in peaks:
                group["lr"] = peak * min(fraction / _WARM_UP, 1, (1 - fraction) / _COOL_DOWN)
            with mixed_precision(where):
                losses = model(*(part.to(where, non_blocking=True) for part in batch))
            if not (total := torch.stack([*losses.values()]).sum()).isfinite():
                raise UserError(
                    f"the loss is not finite at step {step}: start again with a lower learning rate"
                )
            lesson.zero_grad()
            scaler.scale(total).backward()
            for optimiser in optimisers:
                scaler.step(optimiser)
            scaler.update()

            card |= {"step": step + 1, "seconds": round(time.monotonic() - started)}
            if log:
                for name, loss in losses.items():
                    log.add_scalar(f"loss/{name}", loss.item(), step)
                if time.monotonic() - saved >= _CHECKPOINT_EVERY_S or step + 1 == recipe.steps:
                    write_weights(checkpoint, _CHECKPOINT, _state(lesson, optimisers), card, half=False)
                    saved = time.monotonic()
        if not log:
            return None
        lesson.finish()
        # Were validation to fail, the weights would still be had.
        lesson.save(out, card)
        hardware = (
            torch.cuda.get_device_name(where)
            if where.type == "cuda"
            else f"{torch.get_num_threads()} threads"
        )
        with torch.compiler.set_stance("force_eager"):
            card |= {
                "hardware": f"{processes} × {where.type}, {hardware}",
                "validation": lesson.validate(),
            }
        for name, score in card["validation"].items():
            log.add_scalar(f"validation/{name}", score, recipe.steps)
        lesson.save(out, card)
        checkpoint.unlink()
        return card


class _Steps(Dataset):
    def __init__(self, batches: Batches, stream: Stream) -> None:
        self._batches, self._stream = batches, stream

    def __getitem__(self, step: int) -> Sequence[Any]:
        return self._batches(step, self._stream / step)


def _spare_cores(device: torch.device) -> int:
    """A GPU would wait for the renderer, so other cores draw ahead for it, where processes can be forked."""
    share = core_count() // int(os.getenv("LOCAL_WORLD_SIZE", "1"))
    return max(1, share - 1) if device.type != "cpu" and sys.platform == "linux" else 0


def _loader(dataset: Dataset, steps: range, workers: int) -> DataLoader:
    context = "fork" if workers else None
    return DataLoader(dataset, None, sampler=steps, num_workers=workers, multiprocessing_context=context)


@contextmanager
def _processes(device: torch.device) -> Iterator[tuple[torch.device, int, int]]:
    """This process's device and rank, and how many there are."""
    if not distributed.is_torchelastic_launched():
        yield device, 0, 1
        return
    if device.type == "cuda":
        torch.cuda.set_device(device := choose_device(f"cuda:{os.environ['LOCAL_RANK']}"))
    distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")
    try:
        yield device, distributed.get_rank(), distributed.get_world_size()
    finally:
        distributed.destroy_process_group()


def _state(lesson: Lesson, optimisers: Sequence[Optimizer]) -> dict[str, Tensor]:
    frozen = {name for name, weights in lesson.named_parameters() if not weights.requires_grad}
    tensors = {f"lesson/{key}": tensor for key, tensor in lesson.state_dict().items() if key not in frozen}
    for number, optimiser in enumerate(optimisers):
        for index, state in optimiser.state_dict()["state"].items():
            tensors |= {f"{number}/{index}/{key}": tensor for key, tensor in state.items()}
    return tensors


def _resume(path: Path, settings: Card, lesson: Lesson, optimisers: Sequence[Optimizer]) -> Card:
    tensors, card = read_weights(path, _CHECKPOINT, "delete it to start again")
    if changed := [name for name in settings if settings[name] != card["recipe"].get(name)]:
        earlier = ", ".join(f"{name} {card['recipe'].get(name)}" for name in changed)
        raise UserError(f"{path} is from a run with {earlier}: use those settings, or delete it")
    weights: dict[str, Tensor] = {}
    states: list[dict[int, dict[str, Tensor]]] = [{} for _ in optimisers]
    for key, tensor in tensors.items():
        owner, *index, name = key.split("/")
        (states[int(owner)].setdefault(int(index[0]), {}) if index else weights)[name] = tensor
    lesson.load_state_dict(weights, strict=False)
    for optimiser, state in zip(optimisers, states, strict=True):
        optimiser.load_state_dict(optimiser.state_dict() | {"state": state})
    return card
