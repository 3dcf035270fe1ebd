"""A seed is one episode: in any process, with any cache, on any processor."""

import json

PLAY = """
import hashlib, json, sys
import gymnasium as gym

digests = {}
for objects in ("toys", "nonsense"):
    env = gym.make("lsme_env:LSME-v0", objects=objects, n_way=2, n_query=3, image_size=101)
    (observation, info), terminated = env.reset(seed=7), False
    truth, pixels = hashlib.sha256(), hashlib.sha256()
    while not terminated:
        key = env.unwrapped.answer_key()
        truth.update(key.masks.tobytes() + repr((key[1:5], observation["cue"].tolist(), info)).encode())
        pixels.update(observation["image"].tobytes())
        observation, _, terminated, _, info = env.step((0, 0, 0))
    digests |= {objects: truth.hexdigest()[:12], f"{objects} pixels": pixels.hexdigest()}
assert "torch" not in sys.modules
with open("digests.json", "w") as file:
    json.dump(digests, file)
"""

PINNED = {"toys": "8ebf20d2f643", "nonsense": "bdaee2a58d65"}
"""A change to these moves everyone's scores."""


def test_a_seed_gives_the_same_episode_quietly_and_without_torch(python, tmp_path, root):
    def play(**variables):
        done = python("-c", PLAY, **variables)
        assert (done.stdout, done.stderr) == ("", "")
        return json.loads((tmp_path / "digests.json").read_text())

    cold = play(LSME_CACHE=tmp_path / "cache", PYTHONHASHSEED=1)
    assert {name: cold[name] for name in PINNED} == PINNED
    assert play(LSME_CACHE=tmp_path / "cache", PYTHONHASHSEED=2) == cold

    # As on a processor with no wide vectors, and with every kernel's indices checked.
    checked = dict(  # noqa: C408
        LSME_CACHE=tmp_path / "other",
        NUMBA_CACHE_DIR=tmp_path / "numba",
        NUMBA_CPU_NAME="generic",
        NUMBA_BOUNDSCHECK=1,
        NPY_DISABLE_CPU_FEATURES="X86_V3 X86_V4 AVX512_ICL AVX512_SPR",
        OPENBLAS_CORETYPE="Nehalem",
        GLIBC_TUNABLES="glibc.cpu.hwcaps=-AVX2,-FMA,-AVX512F",
    )
    assert PINNED.items() <= play(**checked).items()
    assert python(root / "tests/helpers/extremes.py", **checked).stdout == "1344\n"


def test_the_toys_need_no_pybullet(python):
    code = "import sys, gymnasium; gymnasium.make('lsme_env:LSME-v0').reset(seed=0); print('pybullet' in sys.modules)"
    assert python("-c", code).stdout == "False\n"
