"""Rendering a whole dataset, on every core or on a cluster, so that an interrupted run can go on."""

import json
import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from functools import lru_cache
from importlib.metadata import version
from itertools import cycle, islice, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout
from tqdm import tqdm

from lsme_env.casting import Cast, Casting
from lsme_env.config import Config, check_storable
from lsme_env.live_task import LiveTask
from lsme_env.scenes.backdrops import stage
from lsme_env.scenes.datasets.layout import DESCRIPTION, FORMAT, read_description
from lsme_env.scenes.datasets.writing import SceneWriter, write_coco
from lsme_env.scenes.errors import UserError, checked_integer
from lsme_env.scenes.files import atomic, listed
from lsme_env.scenes.pools import Pool, open_pool
from lsme_env.scenes.sampling import sample_views
from lsme_env.scenes.scene import Backdrop
from lsme_env.scenes.streams import Stream
from lsme_env.variants import VARIANTS

_MAX_SCENES, _MAX_VIEWS = 100_000, 1000
_MAX_PIXELS = 2**28
"""In all the views of one scene, whose files are made in memory."""
_MAX_WAITING_PIXELS = 2**31
"""In the scenes that are under way or wait to be written. A pixel takes about two bytes."""
_WORKSHOP = ".unfinished"
"""Scenes are written here, and moved into place when they are whole."""


class _Plan(NamedTuple):
    path: str
    cast: Cast
    novel: int | None
    stream: Stream


def generate(
    out: str | Path,
    env: str = "LSME-v0",
    *,
    base_scenes: int = 500,
    support_scenes: int = 1000,
    query_scenes: int = 1000,
    views: int = 20,
    seed: int = 0,
    workers: int | None = None,
    ray: str | None = None,
    split: str | None = None,
    **arguments: Any,
) -> dict[str, int]:
    """Write a dataset, or finish one, and return its number of scenes by role. The defaults are the paper's.

    Other arguments go to the environment, and `split` defaults to "test". Objects with no categories give base
    scenes alone. `workers` are processes, one a core by default, here or on the Ray cluster at the address `ray`.
    The result does not depend on the number of workers, or on interruptions.
    """
    for name in arguments.keys() & {"n_way", "n_shot", "n_query", "dataset", "predicted_masks"}:
        raise UserError(f"{name} applies when a dataset is played, not when it is made")
    counts = {"base": base_scenes, "support": support_scenes, "query": query_scenes}
    counts = {role: checked_integer(f"{role}_scenes", n, 0, _MAX_SCENES) for role, n in counts.items()}
    views, seed = checked_integer("views", views, 1, _MAX_VIEWS), checked_integer("seed", seed, 0, 2**63)
    config = Config.from_arguments(env, split=split or "test", n_way=2, **arguments)
    check_storable(config.variant)
    if views * config.image_size**2 > _MAX_PIXELS:
        raise UserError(
            f"at that image_size, a scene has at most {_MAX_PIXELS // config.image_size**2} views"
        )
    if not config.object_set.has_categories:
        counts |= {"support": 0, "query": 0}
    out = Path(out).expanduser().resolve()
    description = _description(config, counts, views, seed)
    LiveTask(config).close()

    _check_destination(out, config, description)
    # A damaged picture must show now: once scenes exist, taking it away would change the dataset.
    for floor, room in zip_longest(*config.scenery):
        if isinstance(floor, str) or isinstance(room, str):
            stage(Backdrop(floor, room))
    try:
        with ExitStack() as stack:
            pool = stack.enter_context(open_pool(workers, ray))
            out.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(out / ".lock", timeout=0))
            _check_destination(out, config, description)
            _describe(out, description, complete=False)
            _render_missing(out, config, counts, views, seed, pool)
            categories = sorted(name for names in description["splits"].values() for name in names)
            for role in filter(counts.get, counts):
                scenes = [_scene_name(index) for index in range(counts[role])]
                write_coco(out / role, scenes, categories, config.image_size, views)
            _describe(out, description, complete=True)
    except Timeout:
        raise UserError(f"another `lsme generate` is writing to {out}: wait for it, or stop it") from None
    return counts


def _description(config: Config, counts: dict[str, int], views: int, seed: int) -> dict[str, Any]:
    objects = config.object_set
    return {
        "format": FORMAT,
        "env": config.variant,
        "pose": VARIANTS[config.variant].pose,
        "arguments": {
            name: value
            for name, value in config.arguments().items()
            if name not in ("n_way", "n_shot", "n_query")
        },
        "scenes": counts,
        "views": views,
        "seed": seed,
        "version": version("lsme-env"),
        **config.sources(),
        "splits": {split: list(objects.splits.get(split, ())) for split in ("base", config.split)},
    }


def _check_destination(out: Path, config: Config, description: dict[str, Any]) -> None:
    sources = (config.object_set.name if config.object_set.is_imported else None, config.hdris, config.floors)
    for source in filter(None, sources):
        if out.is_relative_to(source):
            raise UserError(f"{out} is inside {source}, which is only ever read: choose another folder")
    earlier = read_description(out)
    if earlier is None and out.exists() and listed(out):
        raise UserError(f"{out} is not empty: choose a new folder")
    old, new = ({**one.get("arguments", {}), **one} for one in (earlier or description, description))
    # Folders may have moved, so long as they hold the same.
    for name in (name for name in new if old.get(name) != new[name]):
        if name in ("meshes", "backdrops", "splits"):
            raise UserError(f"{out} holds a dataset that was made from other {name}: choose a new folder")
        if name not in ("arguments", "objects", "hdris", "floors"):
            raise UserError(
                f"{out} holds a dataset whose {name} is {old.get(name)}, not {new[name]}: "
                "use the same settings to finish it, or choose a new folder"
            )


def _describe(out: Path, description: dict[str, Any], complete: bool) -> None:
    with atomic(out / DESCRIPTION) as temporary:
        temporary.write_text(json.dumps(description | {"complete": complete}, indent=1))


def _render_missing(
    out: Path, config: Config, counts: dict[str, int], views: int, seed: int, pool: Pool
) -> None:
    config.object_set.prefetch(
        one for plan in _plans(config, counts, seed, checks=False) for one in plan.cast
    )
    plans = [plan for plan in _plans(config, counts, seed, checks=True) if not (out / plan.path).exists()]
    total, sources, workshop = sum(counts.values()), json.dumps(config.sources()), out / _WORKSHOP
    progress = tqdm(plans, "Rendering", total, initial=total - len(plans), unit=" scenes", disable=None)
    # Only this process writes, so a cluster needs no shared disk, and a killed worker leaves nothing behind.
    most_waiting = min(4 * pool.size, _MAX_WAITING_PIXELS // (views * config.image_size**2))
    futures = pool.map(_render, ((config, sources, plan, views) for plan in plans), most_waiting)
    shutil.rmtree(workshop, ignore_errors=True)
    try:
        for plan, future in zip(progress, futures, strict=True):
            files = future.result()
            for folder in {name.rpartition("/")[0] for name in files}:
                (workshop / folder).mkdir(parents=True, exist_ok=True)
            for name, content in files.items():
                (workshop / name).write_bytes(content)
            (out / plan.path).parent.mkdir(exist_ok=True)
            workshop.rename(out / plan.path)
    finally:
        shutil.rmtree(workshop, ignore_errors=True)


def _plans(config: Config, counts: dict[str, int], seed: int, checks: bool) -> Iterator[_Plan]:
    casting = Casting(config, checks=checks)
    for index, (cast, stream) in zip(range(counts["base"]), casting.familiar(seed), strict=False):
        yield _Plan(f"base/{_scene_name(index)}", cast, None, stream)

    if not counts["support"] + counts["query"]:
        return
    root = Stream("generate") / config.object_set.stream_name / config.split / seed
    same_instance = VARIANTS[config.variant].same_instance
    novel = [name for name in config.object_set.splits[config.split] if casting.supplies(name, 2)]
    if not novel:
        raise UserError(f"no {config.split} category of {config.objects} has two meshes that load")
    for half, role in enumerate(("support", "query")):
        # Categories take turns, and each deals its instances to support and query alternately.
        first, step = (0, 1) if same_instance else (half, 2)
        pools = {
            name: cycle(islice(casting.instances(name, root / name), first, None, step)) for name in novel
        }
        for index, category in zip(range(counts[role]), cycle(novel), strict=False):
            stream = root / role / index
            yield _Plan(
                f"{role}/{_scene_name(index)}",
                *casting.around(category, next(pools[category]), stream),
                stream,
            )


def _scene_name(index: int) -> str:
    return f"{index:05}"


@lru_cache(1)
def _task(config: Config, sources: str) -> LiveTask:
    config.check_sources(json.loads(sources))
    return LiveTask(config)


def _render(config: Config, sources: str, plan: _Plan, n_views: int) -> dict[str, bytes]:
    task = _task(config, sources)
    views = sample_views(task.raster, plan.cast, task.variant.pose, plan.stream, task.config.scenery, n_views)
    writer = SceneWriter(views[0])
    for view in views:
        writer.add(view, task.renderer.render(view, depth=True)._replace(masks=task.raster.look(view).masks))
    return writer.finish(task.instances(views[0]), plan.novel)
