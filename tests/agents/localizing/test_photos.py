import struct
import zlib
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageOps

from lsme_env.agents.localizing import draw, localize
from lsme_env.agents.localizing.localizer import Detection
from lsme_env.agents.localizing.photos import BadPhoto, read_photo
from lsme_env.scenes.errors import UserError

CORNERS = np.array([[8, 16, 32, 24]])


def marked():
    picture = Image.new("RGB", (80, 48), "white")
    picture.paste("black", tuple(CORNERS[0]))
    return picture


def dark_box(picture):
    return np.array([picture.convert("L").point(lambda v: v < 128).getbbox()]) / np.tile(picture.size, 2)


def turned(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return exif


@pytest.mark.parametrize("orientation", range(10))
def test_a_box_on_the_stored_pixels_lands_on_the_same_thing_upright(tmp_path, orientation):
    marked().save(tmp_path / "a.jpg", exif=turned(orientation), quality=95)
    picture, stored = read_photo(tmp_path / "a.jpg")
    assert np.array_equal(picture, ImageOps.exif_transpose(Image.open(tmp_path / "a.jpg")))
    assert (stored.upright()[:2], picture.info) == (picture.size, {})
    assert stored.to_fractions(CORNERS) == pytest.approx(dark_box(picture))
    assert stored.to_pixels(dark_box(picture)) == pytest.approx(CORNERS)


@pytest.mark.parametrize("suffix", ["png", "webp", "tiff", "heic", "avif"])
def test_other_formats_are_turned_once(tmp_path, suffix):
    marked().save(path := tmp_path / f"a.{suffix}", exif=turned(6).tobytes())
    for source in (path, Image.open(path)):
        picture, stored = read_photo(source)
        assert picture.size == stored.upright()[:2] == (48, 80)
        assert dark_box(picture) == pytest.approx(dark_box(marked().rotate(-90, expand=True)))


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "CMYK", "RGBA", "YCbCr", "I;16", "I", "F", "clear"])
def test_every_mode_gives_the_same_picture(mode):
    grey = np.asarray(marked().convert("L"))
    special = {
        "I;16": Image.fromarray(grey.astype(np.uint16) * 256),
        "I": Image.fromarray(grey.astype(np.int32) * 99),
        "F": Image.fromarray(grey / np.float32(255)),
        "clear": Image.fromarray(np.dstack([0 * grey] * 3 + [255 - grey])),
    }
    assert np.array_equal(read_photo(special.get(mode) or marked().convert(mode)).picture, marked())


def test_a_48_megapixel_photo_is_shrunk_and_the_users_image_is_left_alone(tmp_path):
    marked().convert("L").resize((8000, 6000), Image.Resampling.NEAREST).save(
        tmp_path / "a.jpg", exif=turned(8)
    )
    own = Image.open(BytesIO((tmp_path / "a.jpg").read_bytes()))
    for source in (tmp_path / "a.jpg", own):
        picture, stored = read_photo(source)
        assert (stored, max(picture.size) <= 2000) == ((8000, 6000, 8), True)
        assert stored.to_pixels(dark_box(picture)) == pytest.approx(CORNERS * [100, 125, 100, 125], abs=5)
    assert (own.size, own.getexif()[0x0112]) == ((8000, 6000), 8)


@pytest.mark.parametrize("exif", [b"Exif\0\0II*\0", b"Exif\0\0junk, not TIFF"])
@pytest.mark.parametrize("suffix", ["jpg", "png", "webp"])
def test_damaged_exif_costs_no_photo(tmp_path, suffix, exif):
    marked().save(tmp_path / f"a.{suffix}", exif=exif, dpi=(72, 72))
    assert read_photo(tmp_path / f"a.{suffix}").stored == (80, 48, 1)


def test_a_bad_file_is_named_with_the_reason(tmp_path):
    (
        marked().save(tmp_path / "good.jpg"),
        marked().save(tmp_path / "good.png"),
        marked().save(tmp_path / "a.eps"),
    )
    png, header = (
        (tmp_path / "good.png").read_bytes(),
        b"IHDR" + struct.pack(">II5B", 20_000, 20_000, 8, 2, 0, 0, 0),
    )
    (tmp_path / "huge.png").write_bytes(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "good.jpg").read_bytes()[:-40])
    reasons = {
        "cut.jpg": "truncated",
        "a.eps": "not a picture",
        "huge.png": "limit",
        "none.jpg": "No such file",
    }
    for name, reason in reasons.items():
        with pytest.raises(BadPhoto, match=f"{name}.*{reason}"):
            read_photo(tmp_path / name)


@pytest.mark.parametrize("model", ["owlvit", "owlv2"])
def test_boxes_stay_inside_photos_of_any_shape(tiny, model):
    queries = [Image.new("RGB", size, "red") for size in ((1, 1), (3000, 2), (5, 900))]
    found = localize([(marked(), CORNERS[0], "dax")], queries, model=tiny / model, encoder=tiny / "dinov2")
    for photo, detections in zip(queries, found, strict=True):
        boxes = np.array([one.box for one in detections])
        assert (boxes >= 0).all()
        assert (boxes <= np.tile(photo.size, 2)).all()
        assert draw(photo, detections, 0).mode == "RGB"


@pytest.mark.parametrize(
    ("support", "queries", "message"),
    [
        ([(marked(), (0.1, 0.1, 0.9, 0.9), 0)], [], "boxes are in pixels"),
        ([(marked(), (30, 30, 10, 10), 0)], [], "left, top, right and bottom"),
        ([(marked(), (1, 2, 3), 0)], [], "a support example is"),
        ([(np.zeros((9, 9, 3)), (1, 1, 5, 5), 0)], [], "PIL image or a path, got ndarray"),
        ([], [marked()], "nothing to look for"),
        ([], marked(), "a list of photos"),
    ],
)
def test_a_wrong_call_is_explained(tiny, support, queries, message):
    with pytest.raises(UserError, match=message):
        localize(support, queries, method="stm", model=tiny / "owlvit")


def test_only_sure_boxes_are_drawn_and_a_box_within_a_better_one_of_its_kind_is_not():
    big, part = Detection("a", (8, 8, 72, 40), 0.9), Detection("a", (20, 20, 30, 30), 0.8)
    alone = np.array(draw(marked(), [big]))
    assert not np.array_equal(alone, draw(marked(), []))
    assert np.array_equal(alone, draw(marked(), [big, part, Detection("b", part.box, 0.1)]))
    assert not np.array_equal(alone, draw(marked(), [big, part._replace(category="b")]))


def test_an_image_that_is_passed_is_read_and_not_the_file_that_now_has_its_name(tmp_path):
    for name in ("a.png", "a.ppm"):
        Image.new("RGB", (4, 4), "red").save(tmp_path / name)
        with Image.open(tmp_path / name) as opened:
            if name == "a.png":
                (tmp_path / name).unlink()
                Image.new("RGB", (4, 4), "blue").save(tmp_path / name)
            assert read_photo(opened)[0].getpixel((0, 0)) == (255, 0, 0)
