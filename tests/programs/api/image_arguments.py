"""The arguments of tf.image, and how many nodes its functions build."""
import hashlib

import numpy as np
import tensorflow as tf

image = tf.image
photo = np.random.RandomState(3).randint(0, 256, [32, 16, 3]).astype(np.uint8)
square = np.float32([[[0.2], [0.4]], [[0.6], [0.8]]])


def show(label, make):
    """Prints the values, or the error and whether it came when the graph was built."""
    stage = "build"
    try:
        with tf.Graph().as_default() as graph, tf.Session() as sess:
            tensors = make()
            stage, count = "run", len(graph.get_operations())
            sess.run(tf.tables_initializer())
            print(label, count, sess.run(tensors))
    except Exception as error:
        print(label, stage, type(error).__name__)


def of_any_shape(value, shape=None):
    return tf.placeholder_with_default(value, shape)


def row_sums(pixels):
    return tf.reduce_sum(tf.cast(pixels, tf.int32), [1, 2])[::5]


def truncated(**options):
    return row_sums(image.decode_jpeg(tf.substr(image.encode_jpeg(photo), 0, 1050), **options))


with tf.Session() as sess:
    for options in {}, {"optimize_size": True}, {"xmp_metadata": "<x/>"}, {"density_unit": "cm", "x_density": 9}:
        print(options, hashlib.md5(sess.run(image.encode_jpeg(photo, **options))).hexdigest())
print(image.decode_image(b"").shape, image.decode_image(b"", expand_animations=False).shape)
show("truncated", truncated)
show("enough rows", lambda: truncated(acceptable_fraction=0.25))
show("recovered", lambda: truncated(try_recover_truncated=True))
show("dct_method", lambda: truncated(acceptable_fraction=0.25, dct_method="QUICK"))
show("format", lambda: image.encode_jpeg(photo, format="cmyk"))
show("any format", lambda: row_sums(image.decode_image(image.encode_jpeg(photo), 1)))
show("two channels", lambda: image.decode_image(b"", 2))
show("no image", lambda: image.decode_image(b"plain words"))
show("method by name", lambda: image.resize_images(square, [1, 3], "nearest")[0, :, 0])
show("padded", lambda: [tf.reduce_sum(image.resize_image_with_pad(tf.ones([height, width, 1]), side, side))
                        for height, width, side in [(7, 3, 23), (49, 31, 30), (11, 5, 15), (13, 13, 11), (29, 3, 25)]])
show("fed size", lambda: image.resize_image_with_crop_or_pad(square, of_any_shape(1, []), 4)[0, :, 0])
show("half a pixel", lambda: image.crop_to_bounding_box(square, 0.5, 0, 1, 1))
show("central crop of any rank", lambda: image.central_crop(of_any_shape(square), 0.5))
show("not gray", lambda: image.grayscale_to_rgb(of_any_shape(photo, [None] * 3)))
show("gray", lambda: image.grayscale_to_rgb(of_any_shape(square, [None] * 3))[0, 0])
show("negative gamma", lambda: image.adjust_gamma(square, of_any_shape(-1.0, [])))
show("hue of one row", lambda: image.adjust_hue(photo[0], 0.1))
show("hue too far", lambda: image.random_hue(photo, 0.6))
show("one contrast", lambda: image.random_contrast(photo, 1, 1))
show("psnr", lambda: image.psnr(tf.constant(square), tf.constant(square / 2), 1.0))
show("psnr of unlike images", lambda: image.psnr(of_any_shape(square), of_any_shape(square[:1]), 1.0))
show("beyond the image", lambda: image.crop_and_resize(
    square[None], [[0, 0, 2, 1]], box_indices=[0], crop_size=[2, 2], extrapolation_value=np.inf)[0, :, :, 0])
show("absent image", lambda: image.crop_and_resize(square[None], [[0, 0, 1, 1]], [1], [1, 1]))
show("colors", lambda: image.draw_bounding_boxes(square[None], [[[0, 0, 0, 1]]], colors=[[0.5]])[0, :, :, 0])
apart = [[0.0, 2 * place, 1, 2 * place + 1] for place in range(7)]
show("tied scores", lambda: image.non_max_suppression(apart, [1.0] * 7, 5))
show("threshold", lambda: image.non_max_suppression(apart, [1.0] * 7, 5, 1.5))
show("no attempts", lambda: image.sample_distorted_bounding_box([4, 4, 3], [[[0, 0, 1, 1]]], max_attempts=0))
