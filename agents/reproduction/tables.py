"""The paper's experiments, and what it published for them (Thai et al., NeurIPS 2023)."""

from dataclasses import dataclass, field
from typing import NamedTuple

from lsme_env.board.showing import Published
from lsme_env.variants import LADDER, short_name


class Part(NamedTuple):
    """An encoder or a segmenter of the paper's."""

    usual: str | None
    """What plays its role, unless the user names another. None if nothing here can."""
    cost: float
    """Its time for an episode, relative to DINOv2-small's."""


ENCODERS = {
    "dinov1-small": Part("dinov1-small", 4),
    "dinov2-small": Part("dinov2-small", 1),
    "dinov2-base": Part("dinov2-base", 3.5),
    "dinov2-giant": Part("dinov2-giant", 40),
    "clip-base": Part("clip-base", 3),
    "imagebind": Part(None, 25),
    "tuned-dinov1-small": Part(None, 4),
    "tuned-dinov2-small": Part("multiview", 1),
    "tuned-dinov2-base": Part(None, 3.5),
    "toys-tuned-dinov2-base": Part(None, 3.5),
}
SEGMENTERS = {
    "freesolo": Part(None, 2),
    "dino": Part("dino", 2),
    "sam": Part("sam", 150),
    "nonsense": Part("nonsense", 0),
}
"""Ours stand for CutLER, SAM and FreeSOLO-ABC."""
HIDDEN = 0.0, 0.1, 0.3, 0.5


@dataclass(frozen=True)
class Run:
    """One evaluation of the paper's agent."""

    encoder: str
    env: str = "LSME-v0"
    segmenter: str = "nonsense"
    n_way: int = 5
    n_shot: int = 1
    data: str = "objects"
    """Or "shapenet" or "co3d"."""
    hidden: float = 0.0
    """The share of each mask that is taken away."""

    @property
    def cost(self) -> float:
        """Its time for an episode, relative to a usual one with DINOv2-small."""
        trials = (self.n_way * self.n_shot + 15) / 20
        return (ENCODERS[self.encoder].cost + SEGMENTERS[self.segmenter].cost) * trials


@dataclass(frozen=True)
class Row:
    setting: str
    run: Run
    published: dict[str, float] = field(default_factory=dict)
    """By metric, in percent, but mIoU as a fraction."""


class Table(NamedTuple):
    title: str
    rows: list[Row]


_S1, _S, _B = "dinov1-small", "dinov2-small", "dinov2-base"
_TUNED_S1, _TUNED_S, _TUNED_B = (f"tuned-{name}" for name in (_S1, _S, _B))
_INSTANCE, _CATEGORY, _POSES, _SEVERAL, _ASSIGNMENT, _LSME = LADDER

_SINGLE = {
    _INSTANCE: ((95.80, 92.37), (95.75, 93.06), (96.50, 94.22)),
    _CATEGORY: ((73.06, 60.73), (77.11, 66.62), (79.69, 69.55)),
    _POSES: ((68.84, 57.45), (73.07, 61.44), (75.18, 66.30)),
}
"""LSA at 5 and 10 ways, for the three DINOs."""
_MULTIPLE = {
    _SEVERAL: ((56.99,), (56.95,), (57.92,), (56.76,), (60.49,)),
    _ASSIGNMENT: ((40.21, 51.68), (41.26, 52.28), (43.21, 54.96), (41.22, 51.64), (45.91, 58.58)),
    _LSME: ((36.44, 46.92), (37.08, 48.16), (39.24, 50.88), (38.25, 48.96), (38.85, 50.24)),
}
"""LSA and SA, for the three DINOs, CLIP and ImageBind."""
_MASKS = {
    "freesolo": ((0.52, 0.54), (32.31, 43.24), (33.99, 44.84), (35.50, 48.92)),
    "dino": ((0.61, 0.63), (34.62, 42.40), (36.34, 46.08), (39.42, 52.04)),
    "sam": ((0.72, 0.73), (35.72, 48.96), (38.58, 52.04), (42.38, 56.92)),
    "nonsense": ((0.81, 0.83), (41.19, 55.40), (43.92, 57.88), (47.70, 61.32)),
}
"""mIoU in support and query scenes, then LSA and SA for the three tuned DINOs."""
_SHOTS = {
    (1, 5): ((39.24, 50.88), (47.70, 61.32)),
    (5, 5): ((55.03, 50.22), (63.52, 60.60)),
    (1, 10): ((28.32, 51.32), (35.66, 61.10)),
    (5, 10): ((43.26, 50.62), (51.72, 60.85)),
}
"""LSA and SA, for DINOv2-base frozen and tuned."""


def _row(setting: str, run: Run, *published: float) -> Row:
    return Row(setting, run, dict(zip(("lsa", "sa", "support_miou", "query_miou"), published, strict=False)))


def published_ladder() -> list[Published]:
    """For the leaderboard: the six variants with DINOv2-small, and the whole task after tuning."""
    rows = [row for name in ("table-2", "table-3", "table-5") for row in tables(co3d=False)[name].rows]
    methods = {_S: "DINOv2 S/14", _TUNED_S: "DINOv2 S/14, tuned", _TUNED_B: "DINOv2 B/14, tuned"}
    found = {row.run: row.published for row in rows if row.run.encoder in methods and row.run.n_way == 5}
    return [Published(run.env, methods[run.encoder], scores) for run, scores in found.items()]


def tables(*, co3d: bool) -> dict[str, Table]:
    """By name. Where the paper has DINOv2-base alone, rows for DINOv2-small are added, whose tuning is shipped."""
    single = [
        _row(f"{short_name(env)}, {n_way}-way", Run(encoder, env, n_way=n_way), lsa)
        for env, columns in _SINGLE.items()
        for n_way, scores in zip((5, 10), zip(*columns, strict=True), strict=True)
        for encoder, lsa in zip((_S1, _S, _B), scores, strict=True)
    ]
    multiple = [
        _row(short_name(env), Run(encoder, env), *scores)
        for env, columns in _MULTIPLE.items()
        for encoder, scores in zip((_S1, _S, _B, "clip-base", "imagebind"), columns, strict=True)
    ]
    occlusion = [row for row in single + multiple if row.run.env in (_POSES, _SEVERAL) and row.run.n_way == 5]
    tuning = [
        _row("LSME", Run(_S), *_MULTIPLE[_LSME][1]),
        _row("LSME", Run(_TUNED_S), *_MASKS["nonsense"][2]),
        _row("LSME", Run(_B), *_SHOTS[1, 5][0]),
        _row("LSME", Run(f"toys-{_TUNED_B}"), 43.62, 53.44),
        _row("LSME", Run(_TUNED_B), *_SHOTS[1, 5][1]),
    ]
    masks = [
        _row(segmenter, Run(encoder, segmenter=segmenter), *scores, *ious)
        for segmenter, (ious, *columns) in _MASKS.items()
        for encoder, scores in zip((_TUNED_S1, _TUNED_S, _TUNED_B), columns, strict=True)
    ]
    four = _S, _TUNED_S, _B, _TUNED_B
    shapenet = [
        _row("ShapeNet", Run(encoder, data="shapenet"), *scores)
        for encoder, scores in zip(four, ((), (), (32.55, 47.68), (41.03, 58.92)), strict=True)
    ]
    shots = [
        _row(f"{n_shot}-shot, {n_way}-way", Run(encoder, n_way=n_way, n_shot=n_shot), *scores)
        for (n_shot, n_way), columns in _SHOTS.items()
        for encoder, scores in zip(four, ((), (), *columns), strict=True)
    ]
    masking = [
        _row(f"{hidden:.0%} hidden", Run(encoder, _POSES, data="co3d" if co3d else "objects", hidden=hidden))
        for encoder in (_S1, _TUNED_S1, *four, "dinov2-giant")
        for hidden in HIDDEN
    ]
    return {
        "table-2": Table("One object in a scene", single),
        "table-3": Table("Three objects in a scene", multiple),
        "table-4": Table("Occlusion", [row for row in occlusion if row.run.encoder in (_S1, _S, _B)]),
        "table-5": Table("Multi-view tuning", tuning),
        "table-6": Table("Segmenters", masks),
        "table-7": Table("ShapeNet", shapenet),
        "table-16": Table("More shots and ways", shots),
        "figure-8": Table("Masks with a part missing", masking),
    }
