"""Imported meshes, and what was learned of each file, in the cache."""

import json
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from lsme_env.scenes.blender import BlenderUnavailable
from lsme_env.scenes.cache import Arrays, cached_arrays, keep, recall
from lsme_env.scenes.digests import source_digest, versions
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import stamp
from lsme_env.scenes.importing.limits import BadFile
from lsme_env.scenes.importing.references import References
from lsme_env.scenes.mesh import Mesh
from lsme_env.scenes.streams import Stream
from lsme_env.scenes.texture import Texture
from lsme_env.scenes.workers import WorkerDied


class Verdict(NamedTuple):
    """What came of importing a file."""

    reason: str | None
    """Why it cannot be used."""
    warnings: list[str]
    references: dict[str, str | None]
    """The state that its other files were in."""


@cache
def importer_fingerprint() -> str:
    """Changes whenever the same file could give another mesh."""
    code = source_digest(
        *("importing/*.py", "folders/store.py", "modelling/*.py", "mesh.py", "occlusion.py", "streams.py"),
        *("backdrops/colour.py", "raster/vectors.py"),
    )
    return f"{code}/{versions('manifold3d', 'numpy', 'pillow', 'scipy', 'trimesh')}/{find_spec('DracoPy') is not None}"


def _mesh_key(file_key: str, verdict: Verdict) -> str:
    return f"{file_key}/{verdict.references!a}"


@dataclass(frozen=True)
class MeshFile:
    """All that decides an imported mesh."""

    root: Path
    path: str
    up: str
    catalogue_seed: int

    def known_verdict(self) -> Verdict | None:
        """The cached one, unless the file or one that it names has changed since."""
        with suppress(OSError):
            if stored := recall(self._key()):
                verdict = Verdict(*json.loads(stored["json"].tobytes()))
                references = self._references() if verdict.references else None
                if not references or all(references.state(n) == was for n, was in verdict.references.items()):
                    return verdict
        return None

    def verdict(self) -> Verdict:
        """Import the file if that has not been done."""
        if known := self.known_verdict():
            return known
        references = self._references()
        try:
            key = self._key()
            arrays, reason = self._import(references), None
        except BadFile as error:
            arrays, reason = None, str(error)
        except (OSError, WorkerDied) as error:
            # This may pass, so it is not kept.
            return Verdict(f"it cannot be read: {error}", [], {})
        verdict = Verdict(reason, references.warnings, references.asked)
        if arrays:
            keep(_mesh_key(key, verdict), arrays)
        keep(key, {"json": np.frombuffer(json.dumps(verdict).encode(), np.uint8)})
        return verdict

    def mesh(self) -> Mesh:
        """From the cache, if it is there."""
        verdict = self.verdict()
        if verdict.reason:
            raise UserError(f"{self.root / self.path} cannot be used, as {verdict.reason}")
        key = _mesh_key(self._key(), verdict)
        arrays = cached_arrays(key, lambda: self._import(self._references()))
        jpeg, density = arrays.pop("jpeg", None), arrays.pop("density", None)
        if jpeg is None or density is None:
            return Mesh(**arrays, texture=None, texel_density=None)
        texture = Texture.from_image(np.asarray(Image.open(BytesIO(jpeg.tobytes()))))
        return Mesh(**arrays, texture=texture, texel_density=float(density[0]))

    def _key(self) -> str:
        return f"import/{importer_fingerprint()}/{self!a}/{stamp(self.root / self.path)}"

    def _references(self) -> References:
        return References(self.root, self.root / self.path)

    def _import(self, references: References) -> Arrays:
        from lsme_env.scenes.importing.baking import bake
        from lsme_env.scenes.importing.reading import read_parts

        try:
            with np.errstate(all="ignore"):
                parts = read_parts(self.root / self.path, references)
                mesh, atlas = bake(parts, self.up, Stream(f"colour/{self.catalogue_seed}/{self.path!a}"))
        except FileNotFoundError as error:
            raise BadFile(str(error)) from error
        except (BadFile, BlenderUnavailable, MemoryError, OSError, WorkerDied):
            raise
        except Exception as error:
            # A parser fails in as many ways as a file can be wrong.
            raise BadFile(f"it is damaged or cut short ({type(error).__name__}: {error!s:.200})") from error
        if atlas is None:
            return mesh.arrays()
        jpeg = BytesIO()
        Image.fromarray(atlas.image).save(jpeg, "JPEG", quality=93, subsampling=0)
        return mesh.arrays() | {
            "jpeg": np.frombuffer(jpeg.getvalue(), np.uint8),
            "density": np.array([atlas.density]),
        }
