"""Files in each format, as users have stored them. Every later release must open these: add to them, and edit none."""

import csv
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from lsme_env.agents.parts import make_encoder
from lsme_env.agents.training import encoder, loop
from lsme_env.agents.training.methods import train_encoder
from lsme_env.agents.weight_files import read_weights


@pytest.fixture
def stored(lsme, root):
    shutil.copytree(root / "tests/stored", ".", dirs_exist_ok=True)
    return lsme


def test_an_entry_holds(stored):
    claimed = json.loads(Path("entry-1.json").read_text())
    assert json.loads(stored("verify entry-1.json --json").stdout)["lsa"] == claimed["lsa"]


def test_a_dataset_plays(stored):
    result = stored(
        "evaluate oracle --dataset dataset-1 --env LSME-CategSObj-v0 --n-way 2 --episodes 2 --json"
    )
    assert json.loads(result.stdout)["lsa"]["mean"] == 1


def test_a_checkpoint_resumes_to_the_stored_encoder_and_that_encodes(stored, monkeypatch):
    steps, batch = [], loop._Steps.__getitem__
    monkeypatch.setattr(
        loop._Steps, "__getitem__", lambda self, step: steps.append(step) or batch(self, step)
    )
    monkeypatch.setattr(encoder.Tuning, "validate", lambda _: {})
    Path("checkpoint-1.safetensors").rename("a.checkpoint")
    train_encoder(Path("a"), "kinds", rank=1, steps=2, batch_size=2, objects=["toys"], device="cpu")
    ours, theirs = (
        read_weights(Path(name), "lsme-encoder/1", "")[0] for name in ("a", "encoder-1.safetensors")
    )
    assert steps == [1] and all((ours[key] - theirs[key]).abs().max() < 2e-3 for key in theirs)
    assert make_encoder("encoder-1.safetensors")[0](np.zeros((1, 112, 112, 3), np.uint8)).shape[0] == 1


def test_a_policy_plays(stored):
    options = "--env LSME-SuppAssign-v0 --n-way 2 --n-query 2 --image-size 64 --split val --episodes 1 --json"
    assert json.loads(stored(f"evaluate policy-1.zip {options}").stdout)["episodes"] == 1


@pytest.mark.parametrize("design", ["design-1.toml", "design-1.csv"])
def test_a_design_gives_the_stored_trial_table(stored, design):
    stored(f"experiment {design} --children 4 --out a")
    old, new = (
        list(csv.DictReader(Path(name).read_text().splitlines())) for name in ("trials-1.csv", "a/trials.csv")
    )
    assert len(old) == len(new) == 20
    assert all(
        one[key] == other[key] for one, other in zip(old, new, strict=True) for key in one.keys() - {"study"}
    )


def test_answers_are_scored(stored):
    stored("score answers-1.json --out a")
    rows = list(csv.DictReader(Path("a/trials.csv").read_text().splitlines()))
    assert [row["choice_position"] for row in rows] == list("212211") and {
        row["subject"] for row in rows
    } == {"P1"}
