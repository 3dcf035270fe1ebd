"""Training the segmenter on scenes rendered as it goes. By default it sees nonsense objects, and never a toy."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from scipy.ndimage import find_objects
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from lsme_env.agents.devices import choose_device
from lsme_env.agents.segmenter import BoxSegmenter
from lsme_env.agents.segmenter_net import CELL, SIDE, SegmenterNet, box_iou, boxes_at
from lsme_env.metrics import matched_iou
from lsme_env.scenes.backdrops import PLAIN, ROOMS
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import atomic
from lsme_env.scenes.nonsense.catalogue import Nonsense
from lsme_env.scenes.objects import ObjectSet
from lsme_env.scenes.raster.renderer import Raster
from lsme_env.scenes.registry import load_objects
from lsme_env.scenes.sampling import sample_scene
from lsme_env.scenes.scene import Vector
from lsme_env.scenes.streams import Stream

_OBJECT_COUNTS = (1, 2, 3, 3, 3, 3, 3, 3, 4, 4, 5, 6)
_PLAIN_EVERY = 8
_CHECKPOINT_EVERY = 100
_CHECKPOINT_FORMAT = "lsme-segmenter-checkpoint/1"


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """All that decides the weights. It is saved with them."""

    steps: int
    batch_size: int = 16
    learning_rate: float = 4e-3
    seed: int = 0
    objects: str = "nonsense"


class _FewDrops(Nonsense):
    """Thousands of objects in three poses each teach more than a few in sixteen, for the same time in PyBullet."""

    def resting_up(self, category: str, instance: int, number: int) -> Vector:
        return super().resting_up(category, instance, number % 2) if number % 4 < 3 else (0, 0, 1)


def train_segmenter(out: Path, recipe: Recipe, device: str | None = None) -> float:
    """Train, write the weights to `out`, and return the mIoU on new scenes, of val categories if there are any.

    A checkpoint beside `out` lets an interrupted run go on, and is removed at the end.
    """
    where, checkpoint = choose_device(device), out.with_name(f"{out.name}.checkpoint")
    torch.manual_seed(recipe.seed)
    net = SegmenterNet().to(where, memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05, fused=True)
    try:
        done = _resume(checkpoint, recipe, net, optimiser) if checkpoint.exists() else 0
    except SafetensorError as error:
        raise UserError(f"{checkpoint} is damaged ({error}): delete it to start again") from error
    objects = _FewDrops() if recipe.objects == "nonsense" else load_objects(recipe.objects)
    objects.check_not_empty()
    splits, raster = objects.splits, Raster(objects, SIDE)
    taught = (
        splits["train"] if recipe.objects == "nonsense" else splits.get("base", ()) + splits.get("train", ())
    )
    on_gpu = where.type == "cuda"
    half = (
        torch.cuda.get_device_capability(where)[0] >= 8 if on_gpu else torch.cpu._is_avx512_bf16_supported()
    )

    progress = tqdm(range(done, recipe.steps), "Training", recipe.steps, initial=done, disable=None)
    for step in progress:
        if step % _CHECKPOINT_EVERY == 0:
            _save_checkpoint(checkpoint, recipe, step, net, optimiser)
        stream = Stream("segmenter") / recipe.seed / step
        images, masks = _scenes(raster, taught, recipe.batch_size, stream)
        pixels = _recoloured(torch.from_numpy(images).to(where), (stream / "colours").generator())
        with torch.autocast(where.type, torch.bfloat16, enabled=half):
            logits, log_reaches = net(pixels)
        loss = _loss(logits, log_reaches, masks)

        warm_up, fraction = min(1, (step + 1) / 100), step / recipe.steps
        optimiser.param_groups[0]["lr"] = (
            recipe.learning_rate * warm_up * (1 + math.cos(math.pi * fraction)) / 2
        )
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        progress.set_postfix(loss=f"{loss.item():.3f}", refresh=False)

    segmenter = BoxSegmenter(net)
    segmenter.save(out, asdict(recipe))
    checkpoint.unlink(missing_ok=True)
    images, masks = _scenes(
        raster, splits.get("val", taught), min(200, recipe.steps), Stream("segmenter") / "val"
    )
    return float(np.mean([matched_iou(*pair) for pair in zip(masks, segmenter(images), strict=True)]))


def _scenes(
    raster: Raster, categories: Sequence[str], count: int, stream: Stream
) -> tuple[np.ndarray, np.ndarray]:
    frames = []
    for index, uniform in enumerate(stream.uniforms(count)):
        drawn = _objects(raster.objects, categories, stream / index)
        instances = list(islice(cycle(drawn), _OBJECT_COUNTS[int(uniform * len(_OBJECT_COUNTS))]))
        if not instances:
            raise UserError(
                f"{raster.objects.name} has no base or train meshes that load: see `lsme objects`"
            )
        scenery = ROOMS if index % _PLAIN_EVERY else PLAIN
        frames.append(raster.render(sample_scene(raster, instances, "dropped", stream / index, scenery)))
    return np.stack([frame.image for frame in frames]), np.stack([frame.masks for frame in frames])


def _objects(objects: ObjectSet, categories: Sequence[str], stream: Stream) -> Iterator[tuple[str, int]]:
    """One of each category, in random order. Nonsense has so many that the first instance of each is enough."""
    for category in (categories[index] for index in stream.shuffled(len(categories))):
        pool = (stream / category).shuffled(1 if isinstance(objects, Nonsense) else objects.count(category))
        yield from islice(((category, i) for i in pool if objects.is_usable(category, i)), 1)


def _recoloured(images: Tensor, rng: np.random.Generator) -> Tensor:
    """(N, 3, S, S) floats with shuffled, greyed and dimmed colours, so that it cannot learn the floors by hue."""
    mixes = []
    for _ in images:
        mix = np.eye(3)[rng.permutation(3)] if rng.random() < 0.5 else np.eye(3)
        grey = rng.uniform(-0.15, 1) ** 3
        mixes.append(
            ((1 - grey) * mix + grey / 3) * rng.uniform(0.75, 1.15) * rng.uniform(0.93, 1.07, 3) / 255
        )
    pixels = images.flatten(1, 2).float() @ torch.tensor(
        np.array(mixes), dtype=torch.float32, device=images.device
    )
    return pixels.clamp_(0, 1).view(images.shape).permute(0, 3, 1, 2)


def _loss(logits: Tensor, log_reaches: Tensor, masks: np.ndarray) -> Tensor:
    """Cross-entropy for being on an object, and the IoU of each cell's box with its object's visible box."""
    numbers = torch.from_numpy(masks).to(logits.device)
    inside = functional.binary_cross_entropy_with_logits(logits, (numbers > 0).float())

    boxes, weights = torch.zeros(len(masks), masks.max() + 1, 4), torch.zeros(len(masks), masks.max() + 1)
    for index, one in enumerate(masks):
        for number, (rows, columns) in enumerate(find_objects(one), start=1):
            boxes[index, number] = torch.tensor([columns.start, rows.start, columns.stop, rows.stop]) / CELL
            # Small objects count for more than their area, since each counts alike in mIoU.
            weights[index, number] = np.count_nonzero(one[rows, columns] == number) ** -0.6
    cells = functional.max_pool2d(numbers.float(), CELL).long()
    scenes, rows, columns = cells.nonzero(as_tuple=True)
    owners = scenes, cells[scenes, rows, columns]
    overlap = box_iou(
        boxes_at(log_reaches[scenes, :, rows, columns], rows, columns), boxes.to(logits.device)[owners]
    )
    weight = weights.to(logits.device)[owners]
    return 8 * inside - (weight * overlap.log()).sum() / weight.sum()


def _save_checkpoint(
    path: Path, recipe: Recipe, step: int, net: SegmenterNet, optimiser: torch.optim.Optimizer
) -> None:
    tensors = {f"net/{key}": tensor for key, tensor in net.state_dict().items()}
    for index, state in optimiser.state_dict()["state"].items():
        tensors |= {f"optimiser/{index}/{key}": tensor for key, tensor in state.items()}
    notes = {"format": _CHECKPOINT_FORMAT, "recipe": json.dumps(asdict(recipe)), "step": str(step)}
    with atomic(path) as temporary:
        temporary.write_bytes(
            save({key: tensor.cpu().contiguous() for key, tensor in tensors.items()}, notes)
        )


def _resume(path: Path, recipe: Recipe, net: SegmenterNet, optimiser: torch.optim.Optimizer) -> int:
    with safe_open(path, "pt") as file:
        notes = file.metadata()
        if notes["format"] != _CHECKPOINT_FORMAT or json.loads(notes["recipe"]) != asdict(recipe):
            raise UserError(f"{path} is from a run with {notes['recipe']}: use those settings, or delete it")
        net.load_state_dict({key: file.get_tensor(f"net/{key}") for key in net.state_dict()})
        for index, weights in enumerate(net.parameters() if int(notes["step"]) else ()):
            # The fused optimiser needs its moments laid out in memory as the weights are.
            optimiser.state[weights] = {
                key: torch.empty_like(weights).copy_(file.get_tensor(f"optimiser/{index}/{key}"))
                for key in ("exp_avg", "exp_avg_sq")
            } | {"step": file.get_tensor(f"optimiser/{index}/step").to(weights.device)}
    return int(notes["step"])
