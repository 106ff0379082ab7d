"""`tf.image`."""
import collections
import math
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import dtypes
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.graphs import NameScope
from tensorflow._api.op_table import build, op, ops
from tensorflow._api.random_ops import random_uniform
from tensorflow._api.tensors import Tensor

Seed = Optional[int]

op("image.decode_jpeg io.decode_jpeg", "DecodeJpeg", "contents", channels=0, ratio=1, fancy_upscaling=True,
   try_recover_truncated=False, acceptable_fraction=1.0, dct_method="")
op("image.decode_png io.decode_png", "DecodePng", "contents", channels=0, dtype=dtypes.uint8)
op("image.encode_jpeg io.encode_jpeg", "EncodeJpeg", "image", format="", quality=95, progressive=False,
   optimize_size=False, chroma_downsampling=True)
op("image.encode_png", "EncodePng", "image", compression=-1)
op("image.extract_jpeg_shape", "ExtractJpegShape", "contents", output_type=dtypes.int32)
op("image.crop_and_resize", "CropAndResize", "image boxes box_ind crop_size", method="bilinear",
   extrapolation_value=0.0)
op("image.draw_bounding_boxes", "DrawBoundingBoxes", "images boxes")
op("image.non_max_suppression", "NonMaxSuppressionV3", "boxes scores max_output_size", iou_threshold=0.5,
   score_threshold=float("-inf"))
op("image.sample_distorted_bounding_box", "SampleDistortedBoundingBoxV2", "image_size bounding_boxes",
   result=collections.namedtuple("SampleDistortedBoundingBoxV2", "begin size bboxes"), seed=None,
   seed2=None, min_object_covered=0.1, aspect_ratio_range=None, area_range=None, max_attempts=None,
   use_image_if_no_bounding_boxes=None)
ops("image.", "images", "hsv_to_rgb=HSVToRGB rgb_to_hsv=RGBToHSV")
ops("image.", "images size", "resize_area resize_bicubic resize_bilinear resize_nearest_neighbor",
    align_corners=False, name=None, half_pixel_centers=None)


@export("image.")
class ResizeMethod:
    BILINEAR, NEAREST_NEIGHBOR, BICUBIC, AREA = range(4)


@export("image. io.")
def decode_image(contents: Value, channels: Optional[int] = None, dtype: Any = dtypes.uint8,
                 name: Name = None) -> Tensor:
    with NameScope(name, "decode_image", [contents]):
        # Either decoding op reads both formats.
        return convert_image_dtype(build("DecodePng", [contents], channels=channels), dtype)


@export("image. image.resize")
def resize_images(images: Value, size: Value, method: int = 0, align_corners: bool = False,
                  preserve_aspect_ratio: bool = False, name: Name = None) -> Tensor:
    if isinstance(size, int):  # Before 1.0 the height and the width came apart.
        size, method = [size, method], 0
    return native.resize_images(images, size, (method, align_corners, preserve_aspect_ratio), name)


@export("image.")
def resize_image_with_pad(image: Value, target_height: Value, target_width: Value, method: int = 0,
                          align_corners: bool = False) -> Tensor:
    return native.resize_with_pad(image, target_height, target_width, (method, align_corners, False))


@export("image. image.resize_with_crop_or_pad")
def resize_image_with_crop_or_pad(image: Value, target_height: Value, target_width: Value) -> Tensor:
    return native.crop_or_pad(image, target_height, target_width)


@export("image.")
def crop_to_bounding_box(image: Value, offset_height: Value, offset_width: Value, target_height: Value,
                         target_width: Value) -> Tensor:
    return native.crop_to_box(image, offset_height, offset_width, target_height, target_width)


@export("image.")
def pad_to_bounding_box(image: Value, offset_height: Value, offset_width: Value, target_height: Value,
                        target_width: Value) -> Tensor:
    return native.pad_to_box(image, offset_height, offset_width, target_height, target_width)


@export("image.")
def convert_image_dtype(image: Value, dtype: Any, saturate: bool = False, name: Name = None) -> Tensor:
    return native.convert_image_dtype(image, dtype, saturate, name)


for _names, _function in {
    "adjust_brightness": lambda image, delta: native.adjust_brightness(image, delta),
    "adjust_contrast": lambda images, contrast_factor: native.adjust_contrast(images, contrast_factor),
    "adjust_gamma": lambda image, gamma=1, gain=1: native.adjust_gamma(image, gamma, gain),
    "adjust_hue": lambda image, delta, name=None: native.adjust_hue(image, delta, name),
    "adjust_saturation":
        lambda image, saturation_factor, name=None: native.adjust_saturation(image, saturation_factor, name),
    "central_crop": lambda image, central_fraction: native.central_crop(image, central_fraction),
    "flip_left_right": lambda image: native.flip_images(image, True),
    "flip_up_down": lambda image: native.flip_images(image, False),
    "grayscale_to_rgb": lambda images, name=None: native.grayscale_to_rgb(images, name),
    "per_image_standardization per_image_whitening": lambda image: native.standardize_images(image),
    "random_flip_left_right": lambda image, seed=None: native.randomly_flip_images(image, True, seed),
    "random_flip_up_down": lambda image, seed=None: native.randomly_flip_images(image, False, seed),
    "rgb_to_grayscale": lambda images, name=None: native.rgb_to_grayscale(images, name),
    "rot90": lambda image, k=1, name=None: native.rotate_images(image, k, name),
    "total_variation": lambda images, name=None: native.total_variation(images, name),
    "transpose transpose_image": lambda image, name=None: native.transpose_images(image, name),
}.items():
    export(" ".join("image." + name for name in _names.split()))(_function)


def _between(lower: float, upper: float, seed: Seed) -> Tensor:
    if lower > upper:
        raise ValueError(f"The range from {lower} to {upper} is empty.")
    return random_uniform([], lower, upper, seed=seed)


@export("image.")
def random_brightness(image: Value, max_delta: float, seed: Seed = None) -> Tensor:
    return native.adjust_brightness(image, _between(-max_delta, max_delta, seed))


@export("image.")
def random_contrast(image: Value, lower: float, upper: float, seed: Seed = None) -> Tensor:
    return native.adjust_contrast(image, _between(lower, upper, seed))


@export("image.")
def random_hue(image: Value, max_delta: float, seed: Seed = None) -> Tensor:
    return native.adjust_hue(image, _between(-max_delta, max_delta, seed), None)


@export("image.")
def random_saturation(image: Value, lower: float, upper: float, seed: Seed = None) -> Tensor:
    return native.adjust_saturation(image, _between(lower, upper, seed), None)


@export("image.")
def psnr(a: Value, b: Value, max_val: Value, name: Name = None) -> Tensor:
    with NameScope(name, "PSNR", [a, b]):
        max_val = native.cast(max_val, native.convert(a, None, None).dtype, None)
        a, b, peak = (convert_image_dtype(each, dtypes.float32) for each in (a, b, max_val))
        error = native.reduce("Mean", build("SquaredDifference", [a, b]), [-3, -2, -1], False, None)
        return 10 / math.log(10) * build("Log", [build("Square", [peak]) / error])
