"""`tf.image`."""
import numpy as np
import tensorflow as tf

pixels = np.random.RandomState(0).randint(256, size=(6, 8, 3)).astype(np.uint8)
image = tf.image.convert_image_dtype(pixels, tf.float32)
batch = image[None]
boxes = tf.constant([[[0.1, 0.2, 0.8, 0.9]]])
sess = tf.InteractiveSession()
begin, size, _ = tf.image.sample_distorted_bounding_box(tf.shape(image), boxes, seed=1, min_object_covered=0.4)
for result in [
        *(tf.image.resize_images(image, [4, 11], method) for method in range(4)), tf.image.resize(batch, (3, 3)),
        tf.image.resize_bilinear(batch, [9, 9], align_corners=True), tf.image.resize_nearest_neighbor(batch, [2, 3]),
        tf.image.resize_image_with_crop_or_pad(image, 4, 10), tf.image.resize_image_with_pad(image, 5, 5),
        tf.image.central_crop(image, 0.5), tf.image.crop_to_bounding_box(image, 1, 2, 3, 4),
        tf.image.pad_to_bounding_box(image, 1, 0, 8, 9), tf.image.crop_and_resize(batch, boxes[0], [0], [2, 2]),
        tf.image.flip_left_right(image), tf.image.flip_up_down(image), tf.image.transpose_image(image),
        tf.image.rot90(image, 3), tf.image.rgb_to_grayscale(image), tf.image.grayscale_to_rgb(image[..., :1]),
        tf.image.rgb_to_hsv(image), tf.image.hsv_to_rgb(image), tf.image.adjust_brightness(image, 0.2),
        tf.image.adjust_contrast(image, 2), tf.image.adjust_hue(image, 0.3), tf.image.adjust_saturation(image, 0.5),
        tf.image.adjust_gamma(image, 2.0), tf.image.per_image_standardization(pixels),
        tf.image.random_hue(image, 0.2, seed=1), tf.image.random_saturation(image, 0.5, 1.5, seed=2),
        tf.image.random_flip_up_down(image, seed=3), tf.image.draw_bounding_boxes(batch, boxes),
        tf.image.convert_image_dtype(image, tf.uint8), tf.image.decode_png(tf.image.encode_png(pixels), channels=1),
        tf.reshape(tf.image.decode_image(tf.image.encode_png(pixels)), [6, 8, 3]), tf.slice(image, begin, size),
        tf.image.non_max_suppression([[0, 0, 1, 1.], [0, 0, 1, 0.9], [2, 2, 3, 3]], [0.5, 0.9, 0.1], 3)]:
    value = result.eval().astype(float)
    print(result.dtype.name, result.shape, value.shape, "%.4f" % value.ravel().dot(np.cos(np.arange(value.size))))
flat = tf.image.decode_jpeg(tf.image.encode_jpeg(np.full((8, 8, 3), 100, np.uint8)), channels=3)
print(flat.shape, flat.eval()[0, 0])
