"""Keras takes its batches from a dataset and from a generator, and saves its weights."""
import numpy as np
import tensorflow as tf

x = np.arange(24, dtype="f").reshape(8, 3) / 24
y = x.sum(1, keepdims=True)
model = tf.keras.Sequential([tf.keras.layers.Dense(1, kernel_initializer="zeros", input_shape=[3])])
model.compile("sgd", "mse", ["mae"])
first = model.fit(tf.data.Dataset.from_tensor_slices((x, y)).batch(4).repeat(), steps_per_epoch=2, epochs=2, verbose=0)
second = model.fit_generator(((x, y) for _ in range(99)), steps_per_epoch=2, verbose=0)
model.save_weights("weights")
model.load_weights("weights")
print(np.round([*first.history["loss"], *second.history["loss"], *model.evaluate(x, y, verbose=0)], 4))
