"""Writes pictures to a TFRecord file, and reads them back augmented."""
import numpy as np
import tensorflow as tf

tf.set_random_seed(30)
pictures = np.random.RandomState(30).randint(256, size=(6, 10, 10, 3)).astype(np.uint8)

with tf.Session() as sess, tf.python_io.TFRecordWriter("pictures.tfrecords") as writer:
    for label, picture in enumerate(pictures):
        png = sess.run(tf.image.encode_png(picture))
        writer.write(tf.train.Example(features=tf.train.Features(feature={
            "png": tf.train.Feature(bytes_list=tf.train.BytesList(value=[png])),
            "raw": tf.train.Feature(bytes_list=tf.train.BytesList(value=[picture.tobytes()])),
            "label": tf.train.Feature(int64_list=tf.train.Int64List(value=[label]))})).SerializeToString())

_, record = tf.TFRecordReader().read(tf.train.string_input_producer(["pictures.tfrecords"]))
parsed = tf.parse_single_example(record, {"png": tf.FixedLenFeature([], tf.string),
                                          "raw": tf.FixedLenFeature([], tf.string),
                                          "label": tf.FixedLenFeature([], tf.int64)})
picture = tf.reshape(tf.decode_raw(parsed["raw"], tf.uint8), [10, 10, 3])
is_same = tf.reduce_all(tf.equal(picture, tf.image.decode_png(parsed["png"], channels=3)))
picture = tf.random_crop(tf.image.convert_image_dtype(picture, tf.float32), [8, 8, 3])
picture = tf.image.random_brightness(tf.image.random_flip_left_right(picture), max_delta=0.2)
picture = tf.image.per_image_standardization(tf.image.random_contrast(picture, lower=0.5, upper=1.5))
batch = tf.train.batch({"picture": tf.image.resize_images(picture, [4, 4]), "label": parsed["label"], "same": is_same},
                       4)

with tf.train.MonitoredTrainingSession() as sess:
    for _ in range(2):
        values = sess.run(batch)
        print(values["label"], values["same"], values["picture"][:, 0, 0, 0])
