"""Images to and from the bytes of files."""
import functools
from typing import Any, Optional

from tensorflow._api import arrays, dtypes
from tensorflow._api.checks import Assert
from tensorflow._api.control_flow import cond
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.graphs import NameScope, control_dependencies
from tensorflow._api.images import convert_image_dtype
from tensorflow._api.op_table import build, op
from tensorflow._api.tensors import Tensor

op("image.decode_jpeg io.decode_jpeg", "DecodeJpeg", "contents", channels=0, ratio=1, fancy_upscaling=True,
   try_recover_truncated=False, acceptable_fraction=1.0, dct_method="")
op("image.decode_png io.decode_png", "DecodePng", "contents", channels=0, dtype=dtypes.uint8)
op("image.encode_jpeg io.encode_jpeg", "EncodeJpeg", "image", format="", quality=95, progressive=False,
   optimize_size=False, chroma_downsampling=True, density_unit="in", x_density=300, y_density=300, xmp_metadata="")
op("image.encode_png", "EncodePng", "image", compression=-1)
op("image.extract_jpeg_shape", "ExtractJpegShape", "contents", output_type=dtypes.int32)


class ImageDecoder:
    """Builds one branch for each format, and conds that choose by the first bytes."""

    def __init__(self, contents: Value, channels: int, dtype: Any, expands_animations: bool) -> None:
        self._contents, self._channels, self._dtype = contents, channels, dtype
        self._expands_animations = expands_animations

    def decode(self) -> Tensor:
        start = self._start(3)

        def gif_or_bmp() -> Tensor:
            return cond(build("Equal", [start, b"GIF"], "is_gif"), self._gif, self._bmp, name="cond_gif")

        def png_or_other() -> Tensor:
            return cond(self._starts_with(b"\x89PN", "is_png"), self._png, gif_or_bmp, name="cond_png")

        return cond(self._starts_with(b"\xff\xd8\xff", "is_jpeg"), self._jpeg, png_or_other, name="cond_jpeg")

    def _start(self, count: int) -> Tensor:
        return build("Substr", [self._contents, 0, count])

    def _starts_with(self, signature: bytes, name: str) -> Tensor:
        with NameScope(name):
            return build("Equal", [self._start(len(signature)), signature])

    def _refuse_channels(self, kind: str, name: str, *counts: int) -> Any:
        tests = [build("NotEqual", [self._channels, count], name) for count in counts]
        return Assert(functools.reduce(lambda a, b: build("LogicalAnd", [a, b]), tests),
                      [f"A {kind} file cannot be decoded with channels={self._channels}."])

    def _decode(self, op_type: str, **attributes: Any) -> Tensor:
        return convert_image_dtype(build(op_type, [self._contents], **attributes), self._dtype)

    def _jpeg(self) -> Tensor:
        with control_dependencies([self._refuse_channels("JPEG", "check_jpeg_channels", 4)]):
            return self._decode("DecodeJpeg", channels=self._channels)

    def _png(self) -> Tensor:
        depth = dtypes.uint8 if self._dtype == dtypes.uint8 else "uint16"
        return self._decode("DecodePng", channels=self._channels, dtype=depth)

    def _gif(self) -> Tensor:
        with control_dependencies([self._refuse_channels("GIF", "check_gif_channels", 1, 4)]):
            frames = self._decode("DecodeGif")
            return frames if self._expands_animations else arrays.gather(frames, 0)

    def _bmp(self) -> Tensor:
        is_known = Assert(build("Equal", [self._start(2), "BM"], "is_bmp"), ["The bytes are no known kind of image."])
        with control_dependencies([is_known, self._refuse_channels("BMP", "check_channels", 1)]):
            return self._decode("DecodeBmp")


@export("image. io.")
def decode_image(contents: Value, channels: Optional[int] = None, dtype: Any = dtypes.uint8, name: Name = None,
                 expand_animations: bool = True) -> Tensor:
    if channels not in (None, 0, 1, 3, 4):
        raise ValueError(f"channels must be None, 0, 1, 3 or 4, not {channels!r}.")
    with NameScope(name, "decode_image", [contents]):
        return ImageDecoder(contents, channels or 0, dtype, expand_animations).decode()
