"""Splitting, joining, hashing and looking up strings."""
import sys

import tensorflow as tf

words = tf.constant(["the cat sat", "on  mats"])
sess = tf.InteractiveSession()
parts = tf.string_split(words)
print(sess.run(parts), sess.run(tf.string_split(["a,b"], delimiter=",").values), sep="\n")
print(sess.run([tf.string_join([words, "!"], "-"), tf.reduce_join(words, 0, separator="|"), words + "s",
                tf.substr(words, 1, 2), tf.strings.length(words), tf.string_strip(" a "), tf.as_string([1.5], 2),
                tf.regex_replace(words, "at", "og"), tf.string_to_number(["1", "2.5"]), tf.equal(words, "on  mats"),
                tf.string_to_hash_bucket_fast(words, 100), tf.decode_base64(tf.encode_base64("中")),
                tf.strings.format("{} and {}", (tf.range(9), 1.5)), tf.strings.split(["a b"]).values]))
table = tf.contrib.lookup.index_table_from_tensor(tf.constant(["cat", "the"]))
names = tf.contrib.lookup.index_to_string(tf.constant([1, 5], tf.int64), mapping=["a", "b"])
prices = tf.contrib.lookup.HashTable(tf.contrib.lookup.KeyValueTensorInitializer(["tea"], [2.5]), -1.0)
tf.initialize_all_tables().run()
print(sess.run([table.lookup(parts).values, table.size(), names, prices.lookup(tf.constant(["tea", "ale"]))]))
print(tf.compat.as_str(b"x"), tf.compat.as_bytes("y"), tf.compat.as_str_any(3))
sess.run(tf.print("sum", tf.constant([[1, 2], [3, 4]]), {"k": tf.constant(1.5)}, output_stream=sys.stdout))
