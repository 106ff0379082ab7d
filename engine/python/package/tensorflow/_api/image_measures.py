"""Other colour spaces, edges, and how alike two images look."""
from typing import Any

import numpy as np

from tensorflow._api import dtypes
from tensorflow._api.exports import Value, export, tf
from tensorflow._api.tensors import Tensor, convert_to_tensor

# A row for each channel that comes in, and a column for each that goes out.
COLOUR_SPACES = {
    "rgb_to_yuv": [[0.299, -0.14714119, 0.61497538], [0.587, -0.28886916, -0.51496512],
                   [0.114, 0.43601035, -0.10001026]],
    "rgb_to_yiq": [[0.299, 0.59590059, 0.2115], [0.587, -0.27455667, -0.52273617], [0.114, -0.32134392, 0.31119955]],
}


def _add_mixing(public_name: str, matrix: np.ndarray) -> None:
    def mix(images: Value) -> Tensor:
        images = convert_to_tensor(images, name="images")
        return tf.tensordot(images, convert_to_tensor(matrix.tolist(), images.dtype, "kernel"), 1)

    export("image." + public_name)(mix)


for _name, _matrix in COLOUR_SPACES.items():
    _add_mixing(_name, np.array(_matrix))
    _add_mixing(_name[-3:] + "_to_rgb", np.linalg.inv(_matrix))


def _filtered(images: Tensor, filters: np.ndarray) -> Tensor:
    """Applies each of the filters to each channel."""
    kernel = tf.tile(tf.constant(filters[:, :, None], images.dtype), [1, 1, tf.shape(images)[-1], 1])
    return tf.nn.depthwise_conv2d_native(images, kernel, [1, 1, 1, 1], "VALID")


@export("image.")
def image_gradients(image: Any) -> tuple[Tensor, Tensor]:
    image.shape.assert_has_rank(4)
    return (tf.pad(image[:, 1:] - image[:, :-1], [[0, 0], [0, 1], [0, 0], [0, 0]]),
            tf.pad(image[:, :, 1:] - image[:, :, :-1], [[0, 0], [0, 0], [0, 1], [0, 0]]))


@export("image.")
def sobel_edges(image: Tensor) -> Tensor:
    downwards = np.outer([-1, 0, 1], [1, 2, 1])
    edges = _filtered(tf.pad(image, [[0, 0], [1, 1], [1, 1], [0, 0]], "REFLECT"), np.dstack([downwards, downwards.T]))
    edges = tf.reshape(edges, tf.concat([tf.shape(image), [2]], 0))
    edges.set_shape(image.shape.concatenate([2]))
    return edges


@export("image.")
def ssim(img1: Value, img2: Value, max_val: Value, filter_size: int = 11, filter_sigma: float = 1.5, k1: float = 0.01,
         k2: float = 0.03) -> Tensor:
    """The structural similarity of Wang, Bovik, Sheikh and Simoncelli."""
    img1, img2 = convert_to_tensor(img1), convert_to_tensor(img2)
    reach, x, y = (tf.image.convert_image_dtype(each, dtypes.float32)
                   for each in (tf.cast(max_val, img1.dtype), img1, img2))
    bell = np.exp(-0.5 * ((np.arange(filter_size) - (filter_size - 1) / 2) / filter_sigma) ** 2)

    def around(images: Tensor) -> Any:
        shape = tf.shape(images)
        means = _filtered(tf.reshape(images, tf.concat([[-1], shape[-3:]], 0)),
                          np.outer(bell, bell)[..., None] / bell.sum() ** 2)
        return tf.reshape(means, tf.concat([shape[:-3], tf.shape(means)[1:]], 0))

    mean_x, mean_y, light, contrast = around(x), around(y), (k1 * reach) ** 2, (k2 * reach) ** 2
    product, squares = 2 * mean_x * mean_y, mean_x ** 2 + mean_y ** 2
    alike = (product + light) / (squares + light) * (2 * around(x * y) - product + contrast) \
        / (around(x ** 2 + y ** 2) - squares + contrast)
    result = tf.reduce_mean(alike, [-3, -2, -1])
    result.set_shape(tf.broadcast_static_shape(img1.shape, img2.shape)[:-3])
    return result
