"""Reading COCO files: a support set, and a list of query photos with or without annotations."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import AliasChoices, BaseModel, Field, FiniteFloat, ValidationError, model_validator

from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import folded

_MAX_BYTES = 2**30

Id = int | str


class Listed(BaseModel):
    """A photo."""

    id: Id
    file_name: str = Field(validation_alias=AliasChoices("file_name", "filename"))
    width: FiniteFloat | None = Field(None, ge=0)
    height: FiniteFloat | None = Field(None, ge=0)


class Annotation(BaseModel):
    image_id: Id
    category_id: Id
    bbox: tuple[FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat]
    iscrowd: bool | None = False

    def corners(self) -> np.ndarray:
        left, top, width, height = self.bbox
        return np.array([left, top, left + width, top + height])


class Category(BaseModel):
    id: Id
    name: str | int | None = None


class Coco(BaseModel):
    """What localising needs of a COCO file."""

    images: list[Listed]
    annotations: list[Annotation] | None = None
    categories: list[Category] | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_list(cls, given: Any) -> Any:
        """A bare list is one of photos. A photo given by its name alone has that for its ID."""
        given = {"images": given} if isinstance(given, list) else given
        if isinstance(given, dict) and isinstance(images := given.get("images"), list):
            return given | {
                "images": [{"id": one, "file_name": one} if isinstance(one, str) else one for one in images]
            }
        return given

    def names(self) -> dict[int | str, str]:
        """Of the categories, by ID."""
        return {one.id: str(one.name) for one in self.categories or () if one.name is not None}

    def by_photo(self) -> dict[int | str, list[Annotation]]:
        """Every photo's annotations, by its ID."""
        grouped: dict[int | str, list[Annotation]] = {one.id: [] for one in self.images}
        for annotation in self.annotations or ():
            grouped[annotation.image_id].append(annotation)
        return grouped


def read_coco(path: Path) -> Coco:
    """An annotation's IDs become those of its photo and category, even if only one of the two is in quotes."""
    if path.stat().st_size > _MAX_BYTES:
        raise UserError(f"{path} is past the limit of {_MAX_BYTES >> 30} GiB: split it")
    try:
        coco = Coco.model_validate(json.loads(path.read_bytes()))
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in first["loc"][:3])
        raise UserError(
            f"{path} is not a COCO file: {place[1:] or 'the top level'}: {first['msg']}"
        ) from None
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path} is not JSON: {error}") from None
    if not coco.images:
        raise UserError(f"{path} lists no images")
    [(commonest, count)] = Counter(str(one.id) for one in coco.images).most_common(1)
    if count > 1:
        raise UserError(f"{path} gives {count} images the id {commonest}: each needs its own")
    photos, categories = (
        {str(one.id): one.id for one in some or ()} for some in (coco.images, coco.categories)
    )
    for index, one in enumerate(coco.annotations or ()):
        if str(one.image_id) not in photos:
            raise UserError(
                f"{path}: annotations[{index}] has the image_id {one.image_id}, which is not in images"
            )
        one.image_id = photos[str(one.image_id)]
        one.category_id = categories.setdefault(str(one.category_id), one.category_id)
    return coco


def shared_ids(support: Coco, query: Coco) -> dict[int | str, int | str]:
    """Each support category's ID in the query file: that of its namesake if it has just one, and else its own."""
    ours, theirs = support.names(), query.names()
    namesakes: dict[str, list[int | str]] = {}
    for category, name in theirs.items():
        namesakes.setdefault(_plain(name), []).append(category)
    spelled = {str(one): one for one in (*(one.category_id for one in query.annotations or ()), *theirs)}
    uses = Counter(_plain(name) for name in ours.values())
    ids: dict[int | str, int | str] = {}
    for category in dict.fromkeys(one.category_id for one in support.annotations or ()):
        name = _plain(ours.get(category, ""))
        is_clear = len(namesakes.get(name, ())) == uses[name] == 1
        ids[category] = namesakes[name][0] if is_clear else spelled.get(str(category), category)
    # Files that number one category differently cannot be trusted to number the others alike.
    if any(str(category) != str(shared) for category, shared in ids.items()):
        for category, shared in ids.items():
            if shared in theirs and _plain(theirs[shared]) != _plain(ours.get(category, "")):
                raise UserError(
                    f"the category {category} is {ours.get(category)!r} in the support file and {theirs[shared]!r} in "
                    "the query file: give both files the same categories"
                )
    return ids


def _plain(name: str) -> str:
    return folded(name.strip())
