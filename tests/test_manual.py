"""Every command and snippet in the README and docs, in a short form and on small stand-ins for users' data."""

import json
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import webbrowser
from pathlib import Path

import click
import numpy as np
import pytest
from huggingface_hub.constants import HF_HOME
from mesh_files import category_folder, cube, write
from PIL import Image
from tiny_models import saved

from lsme_env.agents import hub
from lsme_env.agents.localizing import Localizer
from lsme_env.agents.reproduction.tables import tables
from lsme_env.board import verifying
from lsme_env.cli.main import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "agents/weights/README.md", *sorted((ROOT / "docs").glob("*.md"))]

EPISODE = "--n-way 2 --n-query 2 --image-size 56"
SHORTER = {
    "evaluate": f"--episodes 1 --workers 1 {EPISODE}",
    "evaluate my_agent:MyAgent": "--episodes 2",
    "show": EPISODE,
    "play --episodes": EPISODE,
    "experiment": "--children 3",
    "objects": "--workers 1",
    "generate": "--base-scenes 1 --support-scenes 0 --query-scenes 0 --views 1 --renderer raster --workers 1",
    "localize": "--model models/owlvit",
    "train": "--steps 1 --batch-size 2 --overwrite",
    "reproduce": "--episodes 1 --bank-scenes 2 --segmenter sam=none --segmenter dino=none",
}
"""Options that are added to a command that begins so. A later option replaces an earlier one."""


def blocks(page, *languages):
    return re.findall(rf"```(?:{'|'.join(languages)})\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    return [shlex.split(line, comments=True) for line in lines]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    for name in ("Toys4k", "ShapeNetCore.v2"):
        category_folder(home / name, 9, 3)
    for number in range(3):
        write(home / f"ABC/{number}.obj", cube(size=(1, 0.5, 0.3 + 0.2 * number)))
    write(
        home / "hdris/sky.hdr", b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n" + b"\x80\x70\x60\x81" * 8
    )
    picture = Image.fromarray(np.random.default_rng(0).integers(99, 256, (64, 64, 3), np.uint8))
    photos = [f"co3d/kind{n // 2}/{n}/{part}" for n in range(10) for part in ("images/0.jpg", "masks/0.png")]
    for name in ("floors/wood.jpg", *photos):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        picture.save(home / name)
    for kind in ("owlvit", "dinov2"):
        saved(kind, home / "models")
    return home


@pytest.fixture
def desk(lsme, home, monkeypatch):
    """A working folder with what the pages suppose a user has. Large models are tiny, and the benchmark is short."""
    monkeypatch.setenv("HF_HOME", str(HF_HOME))
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setattr(verifying, "BENCHMARK_SEEDS", range(2))
    monkeypatch.setattr(webbrowser, "open", lambda address: Path(address.removeprefix("file://")).stat())
    for name in hub.MODELS.keys() - {"dinov2-small"}:
        monkeypatch.setitem(hub.MODELS, name, str(home / "models/dinov2"))
    Path("models").symlink_to(home / "models")
    shutil.copytree(ROOT / "examples", "examples")
    shutil.copy("examples/template_agent.py", "my_agent.py")
    write(
        Path("my_module.py"), "from my_agent import MyAgent\nfrom tiny_models import mean_colour as encode\n"
    )
    Path("photos").mkdir()
    Image.new("RGB", (1700, 1200), "tan").save("photos/a.jpg")
    listed = {"images": [{"id": 1, "file_name": "a.jpg", "width": 1700, "height": 1200}]}
    write(Path("query.json"), json.dumps(listed))
    box = {"image_id": 1, "category_id": 1, "bbox": [9, 9, 500, 500]}
    write(Path("support.json"), json.dumps(listed | {"annotations": [box]}))
    return lsme


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.stem)
def test_the_commands_run(desk, page, monkeypatch):
    todo = commands(page)
    while todo:
        program, *words = todo.pop(0)
        if program == "make":
            recipe = subprocess.check_output(
                ["make", "-sn", "-C", ROOT, "-o", ".venv/installed", *words], text=True
            )
            assert recipe
            todo[:0] = [["lsme", *shlex.split(line)] for line in re.findall(r"bin/lsme (.*)", recipe)]
        elif program == "torchrun":
            # tests/agents/test_training.py runs this command under torchrun itself.
            todo.insert(0, ["lsme", *words[words.index("lsme_env.cli") + 1 :]])
        elif program == "tensorboard":
            found = subprocess.check_output(
                [sys.executable, "-m", "tensorboard.main", *words, "--inspect"], text=True
            )
            assert "loss/" in found
        else:
            assert program == "lsme"
            desk(shortened(words, desk, monkeypatch))


def shortened(words, lsme, monkeypatch):
    # tests/lsme_env/test_scale.py runs these jobs on a cluster.
    line = re.sub(r" --ray \S+", "", shlex.join(words))
    start = max((start for start in SHORTER if f"{line} ".startswith(f"{start} ")), key=len, default=None)
    if words[0] in ("evaluate", "show") and not {"oracle", "my_agent:MyAgent", "my_module:MyAgent"} & {
        *words
    }:
        line += " --bank-scenes 2"
    if words[0] == "reproduce":
        shutil.copy(ROOT / "agents/weights/multiview.safetensors", "full.safetensors")
        some = {
            name: table._replace(rows=table.rows[:1])
            for name, table in tables(co3d="--co3d" in words).items()
        }
        monkeypatch.setattr("lsme_env.agents.reproduction.report.tables", lambda co3d: some)
        line += " --out " + str(len(list(Path().iterdir())))
    if words[0] == "compare":
        for name in words[1:]:
            lsme(f"evaluate random --episodes 1 --out {name}")
    if words[0] == "train":
        for lesson in ("encoder.Tuning", "segmenter._Segmenting"):
            monkeypatch.setattr(f"lsme_env.agents.training.{lesson}.validate", lambda _: {})
    return f"{line} {SHORTER.get(start, '')}"


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python", "toml")], ids=lambda page: page.stem
)
def test_the_snippets_run(desk, page, monkeypatch):
    monkeypatch.setitem(Localizer.__init__.__kwdefaults__, "model", "models/owlvit")
    for name in ("wallet.jpg", "desk.jpg", "shelf.heic"):
        Image.open("photos/a.jpg").resize((64, 48) if name != "wallet.jpg" else (1700, 1200)).save(name)
    exec("\n".join(blocks(page, "python")), {"__name__": "manual"})
    for text in blocks(page, "toml"):
        category_folder(
            Path("meshes"), ["03001627", "lamp", "table", "bowl", "cap", "mug", "piano", "rocket"], 2
        )
        write(Path("meshes/scans/a.ply"), "")
        command = "experiment" if page.stem == "designs" else "gallery --objects"
        desk(f"{command} {write(Path('mine.toml'), text)}")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_commands_in_running_text_exist_with_their_options_and_links_lead_somewhere(page):
    text = page.read_text("utf-8")
    for line in re.findall(r"`lsme\s+([a-z][^`]*)`", text):
        command, words = main, line.split()
        while isinstance(command, click.Group) and words:
            command = command.commands[words.pop(0)]
        known = {name for option in command.params for name in (*option.opts, *option.secondary_opts)}
        assert {word for word in words if word.startswith("--")} <= known, line
    for path in re.findall(r"(?:benchmarks|examples)/\w+\.py", text):
        assert (ROOT / path).exists()
    for link, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', text):
        target = page.parent / link if link else page
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE) if anchor else []
        anchors = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
        assert target.exists() and anchor in ("", *anchors), f"{link}#{anchor}"


@pytest.mark.parametrize("script", sorted((ROOT / "benchmarks").glob("*.py")), ids=lambda path: path.stem)
def test_every_benchmark_still_finds_what_it_imports(script):
    assert runpy.run_path(str(script))["__doc__"]
