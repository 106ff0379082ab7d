"""slim reads records through a provider, trains, and evaluates its checkpoint."""
import numpy as np
import tensorflow as tf


def outcome(action):
    try:
        return action()
    except Exception as error:
        return type(error).__name__


def feature(**value):
    (kind, items), = value.items()
    return tf.train.Feature(**{kind + "_list": {"value": items}})


def batches():
    decoding = slim.tfexample_decoder
    features = {"image/encoded": tf.FixedLenFeature([], tf.string), "label": tf.FixedLenFeature([], tf.int64),
                "image/format": tf.FixedLenFeature([], tf.string, "png")}
    features.update({"box/" + side: tf.VarLenFeature(tf.float32) for side in ("ymin", "xmin", "ymax", "xmax")})
    decoder = decoding.TFExampleDecoder(features, {
        "image": decoding.Image(shape=[4, 4, 1], channels=1), "label": decoding.Tensor("label"),
        "boxes": decoding.BoundingBox(prefix="box/")})
    provider = slim.dataset_data_provider.DatasetDataProvider(
        slim.dataset.Dataset("part-*", tf.TFRecordReader, decoder, 6, {}), shuffle=False)
    image, label, boxes = provider.get(["image", "label", "boxes"])
    print(sorted(provider.list_items()), image.shape, outcome(lambda: provider.get(["other"])))
    return slim.prefetch_queue.prefetch_queue(tf.train.batch(
        [tf.cast(image, tf.float32) / 255, label, tf.reduce_sum(boxes)], 3)).dequeue()


def model(images, is_training):
    start = tf.random_normal_initializer(seed=1)
    with slim.arg_scope([slim.separable_conv2d, slim.fully_connected, slim.conv2d_in_plane],
                        weights_initializer=start, outputs_collections="ends"):
        net = slim.separable_conv2d(images, 2, 3, 2, normalizer_fn=slim.batch_norm,
                                    normalizer_params={"is_training": is_training, "decay": .5})
        net = slim.conv2d_in_plane(slim.separable_conv2d(net, None, 3, 1, stride=2), 2)
        net = slim.unit_norm(slim.bias_add(tf.contrib.layers.instance_norm(net)), 3)
        return slim.layers.fully_connected(slim.layers.flatten(net), 2, None)


slim, random = tf.contrib.slim, np.random.RandomState(0)
with tf.Session() as sess, tf.python_io.TFRecordWriter("part-0") as writer:
    for number in range(6):
        pixels = random.randint(0, 255, [4, 4, 1]).astype(np.uint8)
        stored = {"image/encoded": feature(bytes=[sess.run(tf.image.encode_png(pixels))]),
                  "label": feature(int64=[number % 2])}
        stored.update({"box/" + side: feature(float=[.1] * number) for side in ("ymin", "xmin", "ymax", "xmax")})
        writer.write(tf.train.Example(features=tf.train.Features(feature=stored)).SerializeToString())
with tf.Graph().as_default():
    images, labels, _ = batches()
    slim.losses.softmax_cross_entropy(model(images, True), tf.one_hot(labels, 2), [1., 2., 0.], .1)
    print(list(slim.utils.convert_collection_to_dict("ends")), slim.model_analyzer.analyze_vars(tf.global_variables()))
    print([each.op.name for each in slim.get_model_variables()], len(slim.get_variables_by_name("biases")))
    step = slim.learning.create_train_op(slim.losses.get_total_loss(), tf.train.MomentumOptimizer(.1, .9),
                                         clip_gradient_norm=.5, gradient_multipliers={"fully_connected/biases": 2.})
    print(slim.learning.train(step, "log", number_of_steps=4, summary_op=None), tf.train.latest_checkpoint("log"))
with tf.Graph().as_default():
    images, labels, boxes = batches()
    values, updates = slim.metrics.aggregate_metric_map({
        "accuracy": slim.metrics.streaming_accuracy(tf.argmax(model(images, False), 1), labels),
        "boxes": slim.metrics.streaming_mean(boxes)})
    slim.get_or_create_global_step()
    print(sorted(slim.evaluation.evaluate_once("", tf.train.latest_checkpoint("log"), "log", 2, final_op=values,
                                               eval_op=list(updates.values())).items()))
    print(slim.evaluation.evaluation_loop("", "log", "log", eval_op=updates["boxes"], final_op=values["boxes"],
                                          max_number_of_evaluations=1, eval_interval_secs=0))
with tf.Graph().as_default(), tf.Session() as sess:
    weight, step = slim.variable("weight", initializer=[3., -4.]), slim.create_global_step()
    loss = tf.contrib.losses.mean_squared_error(weight, tf.ones([2]), [1., 3.])
    train = tf.contrib.layers.optimize_loss(loss, step, .5, "Momentum", clip_gradients=2.,
                                            learning_rate_decay_fn=lambda rate, step: rate / tf.to_float(step + 1))
    sess.run(tf.global_variables_initializer())
    print(sess.run(train), [each.op.name for each in tf.global_variables()])
    print(sorted(each.op.name for each in tf.get_collection(tf.GraphKeys.SUMMARIES)))
    sess.run(*slim.assign_from_values({"weight": np.array([7, 8])}))
    print(sess.run(weight), outcome(lambda: tf.contrib.layers.optimize_loss(loss, step, .1, "Best")))
