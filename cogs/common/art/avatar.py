"""Turns an avatar from Discord into the small picture that is kept in memory."""

from io import BytesIO

from PIL import Image, ImageOps

from cogs.common.art.colours import PAPER_EDGE

AVATAR_SIDE = 128  # the size asked of Discord, and the largest that a face is drawn
MOST_BYTES = 256 * 1024
LONGEST_SIDE = 512
_COLOURS = 64


def prepared_avatar(png: bytes) -> bytes | None:
    """A square PNG with few colours. None if the picture is too large, or can't be read."""
    if len(png) > MOST_BYTES:
        return None
    try:
        with Image.open(BytesIO(png), formats=["PNG"]) as opened:
            if max(opened.size) > LONGEST_SIDE:  # known before any pixel is decoded
                return None
            picture = ImageOps.fit(opened.convert("RGBA"), (AVATAR_SIDE, AVATAR_SIDE))
    except Exception:  # Pillow raises errors of many kinds
        return None
    flat = Image.new("RGB", picture.size, PAPER_EDGE)  # dark and light drawings both show on grey
    flat.paste(picture, mask=picture)
    output = BytesIO()
    flat.quantize(_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=100).save(output, "PNG")
    return output.getvalue()
