# The fast hash takes another way for each range of lengths.
import tensorflow as tf

texts = [bytes((7 * length + 37 * place) % 256 for place in range(length)) for length in [*range(200), 1000]]
with tf.Session() as sess:
    for bucket in sess.run(tf.string_to_hash_bucket_fast(texts, 2 ** 62)):
        print(bucket)
