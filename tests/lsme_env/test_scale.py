"""Results do not depend on where they were worked out, or on what went wrong on the way."""

import json
import os
import signal
import socket
import tempfile
import threading
import time
from functools import partial
from unittest.mock import Mock

import pytest
from click.testing import CliRunner
from filelock import FileLock
from mortal_agents import Batchy

from lsme_env.agents.privileged import Oracle, RandomAgent
from lsme_env.agents.recipe import Recipe
from lsme_env.cli.main import main
from lsme_env.config import Config
from lsme_env.evaluation import evaluate
from lsme_env.generation import generate
from lsme_env.scenes import cluster as cluster_module
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.pools import open_pool
from lsme_env.scenes.workers import WorkerDied

SMALL = {"image_size": 64, "n_way": 2, "n_query": 3, "split": "val", "episodes": 70, "seed": 3}
SCENES = {
    "split": "val",
    "image_size": 48,
    "views": 2,
    "base_scenes": 3,
    "support_scenes": 6,
    "query_scenes": 6,
}


@pytest.fixture(scope="module")
def cluster(root):
    """Two nodes of one core, on loopback."""
    with (
        pytest.MonkeyPatch.context() as patch,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
    ):
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        patch.setenv("RAY_TMPDIR", folder)
        patch.setenv("PYTHONPATH", str(root / "tests/helpers"))
        patch.setattr("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False)
        # Even with its dashboard and reports off, that server would ask the cloud providers' metadata addresses.
        patch.setattr("ray._private.node.Node.start_api_server", lambda *_, **__: None)
        from ray.cluster_utils import Cluster

        nodes = Cluster(enable_token_auth=False)
        try:
            for _ in range(2):
                nodes.add_node(num_cpus=1, node_ip_address="127.0.0.1", include_dashboard=False)
            assert nodes.address.startswith("127.0.0.1:")
            yield nodes
        finally:
            nodes.shutdown()


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    path, episodes = tmp_path_factory.mktemp("records") / "one.jsonl", []
    result = evaluate(Batchy(), records=path, on_episode=episodes.append, **SMALL)
    return result, episodes, path.read_bytes()


def contents(root):
    return {path.relative_to(root): path.read_bytes() for path in root.rglob("*.*") if path.name != ".lock"}


@pytest.mark.parametrize("where", ["processes", "ray"])
def test_any_workers_give_the_same_records_though_one_is_killed(where, expected, request, tmp_path):
    scale = {"workers": 2} if where == "processes" else {"ray": request.getfixturevalue("cluster").address}
    episodes, path = [], tmp_path / "records.jsonl"
    result = evaluate(Batchy(tmp_path / "died"), records=path, on_episode=episodes.append, **scale, **SMALL)
    assert (result, episodes, path.read_bytes()) == expected
    assert (tmp_path / "died").exists()


def test_ray_uses_both_nodes_and_generates_the_same_dataset_though_a_worker_is_killed(cluster, tmp_path):
    def place():
        import ray

        time.sleep(0.2)
        return ray.get_runtime_context().get_node_id(), os.getpid()

    generate(tmp_path / "here", workers=1, **SCENES)
    with open_pool(ray=cluster.address) as pool:
        places = {}
        for _ in range(50):
            places |= dict(future.result() for future in pool.map(place, [()] * 4))
            if len(places) == 2:
                break
        assert len(places) == pool.size == 2

        def kill():
            while not (tmp_path / "there/base").exists():
                time.sleep(0.002)
            for process in places.values():
                os.kill(process, signal.SIGKILL)

        (killer := threading.Thread(target=kill, daemon=True)).start()
        generate(tmp_path / "there", ray=cluster.address, **SCENES)
        killer.join()
    assert contents(tmp_path / "there") == contents(tmp_path / "here")


def test_on_ray_errors_keep_their_message_and_other_code_is_refused(cluster, monkeypatch):
    with open_pool(1, cluster.address):
        with pytest.raises(UserError, match="unknown agent 'nobody'"):
            evaluate(Recipe("nobody"), ray=cluster.address, workers=1, **SMALL)
        monkeypatch.setattr(cluster_module, "package_digest", lambda: "older")
        with pytest.raises(UserError, match="another version of lsme-env"):
            evaluate(Oracle, ray=cluster.address, workers=1, **SMALL)


def test_a_wrong_address_is_refused_at_once(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for address, message in (
            (f"127.0.0.1:{closed.getsockname()[1]}", "cannot reach Ray"),
            ("local", "HOST:PORT"),
        ):
            for command in (["evaluate", "oracle"], ["generate", "--out", str(tmp_path / "out")]):
                result = CliRunner().invoke(main, [*command, "--ray", address])
                assert result.exit_code == 2 and message in result.stderr
    assert not (tmp_path / "out").exists()


def test_a_job_that_always_kills_its_worker_fails_in_the_end():
    with open_pool(1, attempts=2) as pool, pytest.raises(WorkerDied, match="status 3"):
        next(pool.map(os._exit, [(3,)])).result()


def test_a_worker_with_other_objects_is_refused():
    ours, theirs = (Config.from_arguments("LSME-v0", catalogue_seed=seed) for seed in (0, 1))
    with pytest.raises(UserError, match="the meshes on"):
        ours.check_sources(theirs.sources())


def test_the_command_gives_one_result_for_any_workers_and_passes_on_what_agents_print():
    command = ["evaluate", "mortal_agents:Batchy", "--json"]
    command += [f"--{name.replace('_', '-')}={value}" for name, value in SMALL.items()]
    one, two = (CliRunner().invoke(main, [*command, "--workers", count]) for count in "12")
    assert json.loads(one.stdout) == json.loads(two.stdout)
    assert "studying" in two.stderr


@pytest.mark.parametrize("share", [0.05, 0.5, 1])
def test_a_file_cut_anywhere_is_finished_to_the_same_records(expected, share, tmp_path):
    result, _, whole = expected
    kept, played = whole[: int(share * len(whole))], []
    (path := tmp_path / "records.jsonl").write_bytes(kept)
    assert evaluate(Batchy(), records=path, on_episode=played.append, **SMALL) == result
    assert (path.read_bytes(), len(played)) == (whole, 71 - kept.count(b"\n"))


def test_the_records_tell_each_trial(tmp_path):
    evaluate(Oracle, records=tmp_path / "records.jsonl", **SMALL | {"episodes": 1})
    header, episode = map(json.loads, (tmp_path / "records.jsonl").read_text().splitlines())
    assert (header["format"], episode["seed"], episode["sa"], episode["lsa"]) == ("lsme-records/1", 3, 1, 1)
    assert [trial["phase"] for trial in episode["trials"]] == ["support"] * 2 + ["query"] * 3
    assert all(trial["selected"] == trial["target"] for trial in episode["trials"][:2])
    assert all(trial["action"][2] == trial["word"] and trial["correct"] for trial in episode["trials"])


def test_no_other_file_or_evaluation_is_added_to(expected, tmp_path):
    path, whole = tmp_path / "records.jsonl", expected[2]
    lines = whole.splitlines(keepends=True)
    retrained = Batchy()
    retrained.act_batch = lambda observations: [(0, 0, 0)] * len(observations)
    for content, agent, arguments, message in (
        (b"my notes", Batchy(), {}, "is not a file of lsme-records/1"),
        (whole, Batchy(), {"n_query": 4}, "n_query 3, not 4"),
        (whole, Oracle(), {}, "agent mortal_agents:Batchy"),
        (whole, retrained, {}, "does not repeat episode 67"),
        (b"".join([*lines[:2], b"{\n", *lines[3:]]), Batchy(), {}, "line 3 .* is damaged"),
        (b"".join(lines[:2] + lines[3:]), Batchy(), {}, "line 3 .* is out of place"),
    ):
        path.write_bytes(content)
        with pytest.raises(UserError, match=message):
            evaluate(agent, records=path, **SMALL | arguments)
        assert path.read_bytes() == content
    with FileLock(tmp_path / ".records.jsonl.lock"), pytest.raises(UserError, match="another evaluation"):
        evaluate(Batchy(), records=path, **SMALL)


@pytest.mark.parametrize(("agent", "replayed"), [(Recipe("random"), 6), (partial(RandomAgent), 10)])
def test_only_an_agent_that_cannot_have_changed_resumes_unasked(agent, replayed, monkeypatch):
    arguments, seeds, reset = SMALL | {"episodes": 10}, [], RandomAgent.reset
    whole = evaluate(agent, **arguments)

    def interrupted_once(self, *, seed):
        seeds.append(seed)
        if len(seeds) == 6:
            raise KeyboardInterrupt
        reset(self, seed=seed)

    monkeypatch.setattr(RandomAgent, "reset", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        evaluate(agent, **arguments)
    assert (evaluate(agent, **arguments), len(seeds)) == (whole, 6 + replayed)
    assert (evaluate(agent, **arguments), len(seeds)) == (whole, 16 + replayed)


def test_what_the_cache_kept_is_dropped_if_the_agent_no_longer_repeats_it(monkeypatch):
    arguments, act = SMALL | {"episodes": 4}, RandomAgent.act
    whole = evaluate(Recipe("random"), **arguments)
    monkeypatch.setattr(RandomAgent, "act", Mock(side_effect=[(0, 0, 0)] * 12 + [KeyboardInterrupt]))
    with pytest.raises(KeyboardInterrupt):
        evaluate(Recipe("random"), **arguments)
    monkeypatch.setattr(RandomAgent, "act", act)
    assert evaluate(Recipe("random"), **arguments) == whole


def test_a_worker_that_loads_other_files_is_refused():
    class Changing(Oracle):
        description = property(lambda self: str(os.getpid()))

    with pytest.raises(UserError, match="not those that the evaluation began with"):
        evaluate(Changing(), workers=2, **SMALL)


def test_a_clusters_gpus_are_shared_out_for_evaluation_alone():
    def shares(count, use_gpus, **resources):
        return [worker.gpu_share for worker in cluster_module.ray_workers(resources, count, use_gpus)]

    assert shares(None, True, CPU=8, GPU=2) == [1, 1] and shares(5, True, CPU=8, GPU=2) == [0.3333] * 5
    assert shares(None, False, CPU=3, GPU=2) == shares(None, True, CPU=3) == [0, 0, 0]
    with pytest.raises(UserError, match="no cores"):
        shares(None, True)


def test_a_recipe_is_known_by_its_files_and_not_at_all_with_the_users_code(tmp_path):
    def fingerprint(content):
        (tmp_path / "lr=0.1.safetensors").write_text(content)
        return Recipe("reasoner", {"encoder": str(tmp_path / "lr=0.1.safetensors")}).fingerprint

    assert fingerprint("a") == fingerprint("a") != fingerprint("b")
    assert (
        Recipe("reasoner", {"encoder": "mine:encode"}).fingerprint is Recipe("mine:Agent").fingerprint is None
    )
