"""`tf.image`."""
import collections
import functools
import math
from typing import Any, Callable, Optional

import numpy as np

import _flowstep as native
from tensorflow._api import arrays, dtypes
from tensorflow._api.checks import Assert
from tensorflow._api.exports import Name, Value, either, export
from tensorflow._api.graphs import NameScope, control_dependencies
from tensorflow._api.op_table import build, ops
from tensorflow._api.random_ops import random_uniform
from tensorflow._api.tensors import Tensor

Seed = Optional[int]

Window = collections.namedtuple("Window", "begin size bboxes")
Window.__name__ = "SampleDistortedBoundingBoxV2"

ops("image.", "images", "hsv_to_rgb=HSVToRGB rgb_to_hsv=RGBToHSV")
ops("image.", "images size", "resize_area", align_corners=False)
ops("image.", "images size", "resize_bicubic resize_bilinear resize_nearest_neighbor",
    align_corners=False, name=None, half_pixel_centers=False)


@export("image.")
class ResizeMethod:
    BILINEAR = native.ResizeMethod.BILINEAR.value
    NEAREST_NEIGHBOR = native.ResizeMethod.NEAREST.value
    BICUBIC = native.ResizeMethod.BICUBIC.value
    AREA = native.ResizeMethod.AREA.value


def _resize_method(method: Any) -> Optional[native.ResizeMethod]:
    """From its number, or from its name in lower case."""
    return next((known for known in native.ResizeMethod if method in (known.value, known.name.lower())), None)


def _joining_sides(resize: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """Before 1.0 the new height and width were two arguments."""
    @functools.wraps(resize)
    def call(images: Value, *args: Any, **kwargs: Any) -> Tensor:
        if len(args) > 1 and isinstance(args[0], int) and args[1]:
            args = list(args[:2]), *args[2:]
        return resize(images, *args, **kwargs)
    return call


@export("image. image.resize")
@_joining_sides
def resize_images(images: Value, size: Value, method: Any = 0, align_corners: bool = False,
                  preserve_aspect_ratio: bool = False, name: Name = None) -> Tensor:
    options = native.ResizeOptions(method=_resize_method(method), aligns_corners=align_corners,
                                   keeps_aspect=preserve_aspect_ratio)
    return native.resize_images(images, size, options, name)


@export("image.")
def resize_image_with_pad(image: Value, target_height: Value, target_width: Value, method: Any = 0,
                          align_corners: bool = False) -> Tensor:
    options = native.ResizeOptions(method=_resize_method(method), aligns_corners=align_corners, keeps_aspect=False)
    return native.resize_with_pad(image, height=target_height, width=target_width, options=options)


@export("image. image.resize_with_crop_or_pad")
def resize_image_with_crop_or_pad(image: Value, target_height: Value, target_width: Value) -> Tensor:
    return native.crop_or_pad(image, height=target_height, width=target_width)


@export("image.")
def crop_to_bounding_box(image: Value, offset_height: Value, offset_width: Value, target_height: Value,
                         target_width: Value) -> Tensor:
    return native.crop_to_box(image, top=offset_height, left=offset_width, height=target_height, width=target_width)


@export("image.")
def pad_to_bounding_box(image: Value, offset_height: Value, offset_width: Value, target_height: Value,
                        target_width: Value) -> Tensor:
    return native.pad_to_box(image, top=offset_height, left=offset_width, height=target_height, width=target_width)


@export("image.")
def convert_image_dtype(image: Value, dtype: Any, saturate: bool = False, name: Name = None) -> Tensor:
    return native.convert_image_dtype(image, dtype, saturate, name)


for _names, _function in {
    "adjust_brightness": lambda image, delta: native.adjust_brightness(image, delta),
    "adjust_contrast": lambda images, contrast_factor: native.adjust_contrast(images, contrast_factor),
    "adjust_gamma": lambda image, gamma=1, gain=1: native.adjust_gamma(image, gamma=gamma, gain=gain),
    "adjust_hue": lambda image, delta, name=None: native.adjust_hue(image, delta, name),
    "adjust_saturation":
        lambda image, saturation_factor, name=None: native.adjust_saturation(image, saturation_factor, name),
    "central_crop": lambda image, central_fraction: native.central_crop(image, central_fraction),
    "flip_left_right": lambda image: native.flip_images(image, is_sideways=True),
    "flip_up_down": lambda image: native.flip_images(image, is_sideways=False),
    "grayscale_to_rgb": lambda images, name=None: native.grayscale_to_rgb(images, name),
    "per_image_standardization per_image_whitening": lambda image: native.standardize_images(image),
    "random_flip_left_right":
        lambda image, seed=None: native.randomly_flip_images(image, is_sideways=True, seed=seed),
    "random_flip_up_down": lambda image, seed=None: native.randomly_flip_images(image, is_sideways=False, seed=seed),
    "rgb_to_grayscale": lambda images, name=None: native.rgb_to_grayscale(images, name),
    "rot90": lambda image, k=1, name=None: native.rotate_images(image, k, name),
    "total_variation": lambda images, name=None: native.total_variation(images, name),
    "transpose transpose_image": lambda image, name=None: native.transpose_images(image, name),
}.items():
    export(" ".join("image." + name for name in _names.split()))(_function)


def _random_delta(max_delta: float, limit: float, seed: Seed) -> Tensor:
    if not 0 <= max_delta <= limit:
        raise ValueError(f"max_delta must be from 0 to {limit}, not {max_delta}.")
    return random_uniform([], -max_delta, max_delta, seed=seed)


def _random_factor(lower: float, upper: float, seed: Seed) -> Tensor:
    if not 0 <= lower < upper:
        raise ValueError(f"lower must be at least 0 and below upper, but they are {lower} and {upper}.")
    return random_uniform([], lower, upper, seed=seed)


@export("image.")
def random_brightness(image: Value, max_delta: float, seed: Seed = None) -> Tensor:
    return native.adjust_brightness(image, _random_delta(max_delta, math.inf, seed))


@export("image.")
def random_contrast(image: Value, lower: float, upper: float, seed: Seed = None) -> Tensor:
    return native.adjust_contrast(image, _random_factor(lower, upper, seed))


@export("image.")
def random_hue(image: Value, max_delta: float, seed: Seed = None) -> Tensor:
    return native.adjust_hue(image, _random_delta(max_delta, 0.5, seed), None)


@export("image.")
def random_saturation(image: Value, lower: float, upper: float, seed: Seed = None) -> Tensor:
    return native.adjust_saturation(image, _random_factor(lower, upper, seed), None)


@export("image.")
def crop_and_resize(image: Value, boxes: Value, box_ind: Value = None, crop_size: Value = None,
                    method: str = "bilinear", extrapolation_value: float = 0, name: Name = None,
                    box_indices: Value = None) -> Tensor:
    return build("CropAndResize", [image, boxes, either(box_ind=box_ind, box_indices=box_indices), crop_size], name,
                 method=method, extrapolation_value=extrapolation_value)


@export("image.")
def draw_bounding_boxes(images: Value, boxes: Value, name: Name = None, colors: Value = None) -> Tensor:
    if colors is None:
        return build("DrawBoundingBoxes", [images, boxes], name)
    return build("DrawBoundingBoxesV2", [images, boxes, colors], name)


@export("image.")
def non_max_suppression(boxes: Value, scores: Value, max_output_size: Value, iou_threshold: Value = 0.5,
                        score_threshold: Value = float("-inf"), name: Name = None) -> Tensor:
    with NameScope(name, "non_max_suppression", [boxes, scores]):
        return build("NonMaxSuppressionV3", [boxes, scores, max_output_size,
                                             native.convert(iou_threshold, None, "iou_threshold"),
                                             native.convert(score_threshold, None, "score_threshold")])


@export("image.")
def sample_distorted_bounding_box(image_size: Value, bounding_boxes: Value, seed: Seed = None, seed2: Seed = None,
                                  min_object_covered: Value = 0.1, aspect_ratio_range: Any = None,
                                  area_range: Any = None, max_attempts: Optional[int] = None,
                                  use_image_if_no_bounding_boxes: Optional[bool] = None, name: Name = None) -> Window:
    with NameScope(name, "sample_distorted_bounding_box", [image_size, bounding_boxes]):
        return Window(*build("SampleDistortedBoundingBoxV2", [image_size, bounding_boxes, min_object_covered], name,
                             seed=seed, seed2=seed2, aspect_ratio_range=aspect_ratio_range, area_range=area_range,
                             max_attempts=max_attempts, use_image_if_no_bounding_boxes=use_image_if_no_bounding_boxes))


def _same_size_checks(a: Tensor, b: Tensor) -> list[Any]:
    a.shape.with_rank_at_least(3)[-3:].assert_is_compatible_with(b.shape.with_rank_at_least(3)[-3:])
    shapes = first, second = build("ShapeN", [[a, b]])
    has_axes = Assert(build("GreaterEqual", [arrays.size(first), 3]), shapes, 10)
    are_equal = native.reduce("All", build("Equal", [first[-3:], second[-3:]]), None, False, None)
    return [has_axes, Assert(are_equal, shapes, 10)]


@export("image.")
def psnr(a: Value, b: Value, max_val: Value, name: Name = None) -> Tensor:
    with NameScope(name, "PSNR", [a, b]):
        a = native.convert(a, None, None)
        peak, a, b = (convert_image_dtype(each, dtypes.float32) for each in (native.cast(max_val, a.dtype, None), a, b))
        error = native.reduce("Mean", build("SquaredDifference", [a, b]), [-3, -2, -1], False, None)
        signal = 20 * build("Log", [peak]) / build("Log", [10.0])
        decibels = build("Sub", [signal, np.float32(10 / math.log(10)) * build("Log", [error])], "psnr")
        with control_dependencies(_same_size_checks(a, b)):
            return native.identity(decibels, None)
