"""Tables from files, tables that change, and buckets for unknown keys."""
import tensorflow as tf


def outcome(action):
    try:
        return action()
    except Exception as error:
        return type(error).__name__


from tensorflow.python.ops import lookup_ops  # noqa: E402

with open("words.txt", "w") as file:
    file.write("tea\nmilk\nsugar\n")
with open("prices.txt", "w") as file:
    file.write("tea,2.5\nmilk,1\n")
words = tf.constant([["milk", "salt"], ["tea", "lemon"]])
ids = lookup_ops.index_table_from_file("words.txt", num_oov_buckets=5)
few = tf.contrib.lookup.index_table_from_file("words.txt", vocab_size=2, default_value=-7)
names = lookup_ops.index_to_string_table_from_file("words.txt", default_value="?")
prices = tf.lookup.StaticHashTable(
    tf.lookup.TextFileInitializer("prices.txt", tf.string, 0, tf.float32, 1, delimiter=","), -1.)
numbers = tf.lookup.StaticVocabularyTable(tf.lookup.KeyValueTensorInitializer([10, 20], [0, 1], tf.int64, tf.int64), 3)
listed = lookup_ops.index_table_from_tensor(vocabulary_list=["salt"], num_oov_buckets=2)
changing = tf.contrib.lookup.MutableHashTable(tf.string, tf.float32, [0., 0.], name="stock")
saver = tf.train.Saver()
with tf.Session() as sess:
    print(outcome(lambda: sess.run(ids.lookup(words))))
    sess.run(tf.tables_initializer())
    for table in ids, few, prices, listed:
        print(table.lookup(words).shape, sess.run([table.lookup(words), table.size()]))
    print(sess.run([names.lookup(tf.constant([2, 9], tf.int64)), numbers.lookup(tf.constant([20, 5, 6], tf.int64))]))
    print(sess.run(ids.lookup(tf.string_split(["sugar tea", "x"]))), len(tf.get_collection("asset_filepaths")))
    sess.run(changing.insert(["tea", "salt", "rum"], [[1., 2.], [3., 4.], [5., 6.]]))
    sess.run(changing.remove(tf.constant(["rum"])))
    print(changing.lookup(words).shape, sess.run(changing.size()), sorted(sess.run(changing.export()[0])))
    path = saver.save(sess, "./tables")
with tf.Session() as sess:
    saver.restore(sess, path)
    print(tf.train.list_variables(path), sess.run(changing.lookup(words)))
    print(outcome(lambda: sess.run(lookup_ops.index_table_from_file("none.txt").initializer)))
    print(outcome(lambda: sess.run(lookup_ops.index_table_from_file("words.txt", vocab_size=9).initializer)))
print(outcome(lambda: lookup_ops.index_table_from_file("")), outcome(lambda: ids.lookup(tf.constant([1]))))
