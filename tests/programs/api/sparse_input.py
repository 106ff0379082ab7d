"""Sparse tensors go through batches and datasets."""
import tensorflow as tf


def outcome(action):
    try:
        return action()
    except Exception as error:
        return type(error).__name__


def record(ids, places=()):
    lists = {"ids": ids, "places": places}
    return tf.train.Example(features=tf.train.Features(feature={
        key: tf.train.Feature(int64_list=tf.train.Int64List(value=value)) for key, value in lists.items()
    })).SerializeToString()


def drain(tensors):
    try:
        while True:
            print(sess.run(tensors))
    except tf.errors.OutOfRangeError:
        print("end")


records = [record([4]), record([5, 6]), record([]), record([7, 8, 9])]
features = {"ids": tf.VarLenFeature(tf.int64)}
sess = tf.Session()
parsed = tf.data.Dataset.from_tensor_slices(records).map(lambda text: (tf.parse_single_example(text, features), 1))
print(parsed.output_classes[0]["ids"].__name__, parsed.output_shapes, parsed.batch(2).output_shapes)
drain(parsed.batch(3).make_one_shot_iterator().get_next())
drain(parsed.batch(2).apply(tf.data.experimental.unbatch()).filter(
    lambda item, _: tf.size(item["ids"].values) > 1).make_one_shot_iterator().get_next())
print(outcome(lambda: parsed.padded_batch(2, parsed.output_shapes)))
matrix = tf.SparseTensor([[0, 1], [2, 0]], [1., 2.], [3, 2])
both = tf.data.Dataset.zip((tf.data.Dataset.from_tensor_slices(matrix), tf.data.Dataset.range(3)))
iterator = tf.data.Iterator.from_structure(both.output_types, both.output_shapes, output_classes=both.output_classes)
sess.run(iterator.make_initializer(both))
drain(iterator.get_next())

one = tf.parse_single_example(tf.train.slice_input_producer([records], 1, False)[0], features)["ids"]
kept = tf.train.maybe_batch({"ids": one, "count": tf.size(one.values)}, tf.size(one.values) > 0, 2,
                            allow_smaller_final_batch=True)
many = tf.train.maybe_batch([matrix], [True, False, True], 3, enqueue_many=True)
print(kept["ids"].shape, many.shape)
sess.run(tf.local_variables_initializer())
coord = tf.train.Coordinator()
threads = tf.train.start_queue_runners(sess, coord)
drain([kept["ids"], kept["count"]])
print(sess.run(many))
coord.request_stop()
coord.join(threads)
print(sess.run(tf.parse_example([record([7, 8], [5, 2])], {"s": tf.SparseFeature("places", "ids", tf.int64, 9)})))
as_json = '{"features": {"feature": {"ids": {"int64List": {"value": [1, 2]}}}}}'
print(sess.run(tf.parse_example(tf.decode_json_example([as_json]), features)))
