"""What the functions of a dataset do: their random numbers, their effects, their failures and what they capture."""
import tensorflow as tf

Dataset = tf.data.Dataset


def drain(sess, element):
    seen = []
    while len(seen) < 20:
        try:
            seen.append(sess.run(element).tolist())
        except tf.errors.OutOfRangeError:
            break
        except tf.errors.OpError as error:
            seen.append(type(error).__name__)
    return seen


def show(label, make, passes=1):
    with tf.Graph().as_default(), tf.Session() as sess:
        tf.set_random_seed(11)
        iterator = make().make_initializable_iterator()
        element = iterator.get_next()
        sess.run(tf.global_variables_initializer())
        for _ in range(passes):
            sess.run(iterator.initializer)
            print(label, drain(sess, element))


def roll(*_):
    return tf.random_uniform([], 0, 100, tf.int32)


def with_capture():
    bonus = tf.constant(1000)
    return Dataset.range(3).map(lambda _: bonus * 2 + bonus + roll())


def augmented(_):
    image = tf.image.random_flip_left_right(tf.constant([[[10], [200]]], tf.uint8))
    return tf.reshape(tf.image.random_brightness(image, 0.2), [-1])


def in_branch(number):
    return tf.cond(number > 0, lambda: tf.cast(number, tf.int32) * 100 + roll(), roll)


def after_loop(number):
    return tf.while_loop(lambda n: n < 500, lambda n: n + 500, [tf.cast(number, tf.int32)]) + roll()


def counting():
    counter = tf.Variable(0, use_resource=True)

    def count(_):
        counter.assign_add(5)
        counter.assign(counter * 2)
        return counter + 0
    return Dataset.range(3).map(count)


def counting_in_loop():
    counter = tf.Variable(1, use_resource=True)

    def step(index):
        tf.cond(index > 0, lambda: counter.assign_add(index), lambda: index)
        return index + 1

    def count(_):
        counter.assign(counter * 2)
        tf.while_loop(lambda index: index < 4, step, [0])
        return counter + 0
    return Dataset.range(3).map(count)


def summarized(batch):
    tf.summary.histogram("batch", batch)
    batch.set_shape([2])
    return batch


def checked(number):
    tf.assert_none_equal(number, tf.constant(2, tf.int64))
    return number


def through_variable():
    shift = tf.Variable(0, dtype=tf.int64)
    return Dataset.range(6).map(lambda number: number + shift).shuffle(4).repeat(2)


def twice(dataset):
    return dataset.concatenate(dataset)


show("seeded map", lambda: Dataset.range(3).map(roll).repeat(2), passes=2)
show("captures count", with_capture)
show("after a cond", lambda: Dataset.range(4).map(augmented))
show("in a branch", lambda: Dataset.range(3).map(in_branch))
show("after a loop", lambda: Dataset.range(3).map(after_loop))
show("nested", lambda: Dataset.range(2).flat_map(lambda _: Dataset.range(2).map(roll)))
show("inner shuffle", lambda: Dataset.range(2).flat_map(lambda _: Dataset.range(5).shuffle(5)))
show("interleaved shuffles", lambda: Dataset.range(3).interleave(lambda _: Dataset.range(3).shuffle(3), 2))
show("one shuffle twice", lambda: twice(Dataset.range(5).shuffle(5)))
show("one map twice", lambda: twice(Dataset.range(2).map(roll)))
show("not optimized", through_variable)
show("fused by hand", lambda: Dataset.range(5).apply(tf.data.experimental.shuffle_and_repeat(3, 2)))
show("effects in order", counting)
show("effects in a loop", counting_in_loop)
show("short batch", lambda: Dataset.range(3).batch(2).map(summarized))
Dataset.range(3).batch(2).map(summarized)
print("summaries", tf.summary.merge_all())
show("unused assertion", lambda: Dataset.range(4).map(checked))
show("take", lambda: Dataset.range(9).map(checked).take(4))
show("fused batch", lambda: Dataset.range(7).map(checked).batch(2))
show("plain batch", lambda: Dataset.range(7).map(checked).prefetch(1).batch(2))
show("map_and_batch", lambda: Dataset.range(9).apply(tf.data.experimental.map_and_batch(checked, 4)))
show("generator's shape", lambda: Dataset.from_generator(lambda: iter([[1, 2], [3], [4, 5]]), tf.int32, [2]))
show("generator's keys", lambda: Dataset.from_generator(lambda: iter([{"a": 1}, {"b": 2}]), {"a": tf.int32})
     .map(lambda item: item["a"]))
show("cache written", lambda: Dataset.range(3).cache("kept").repeat(2))
show("cache read", lambda: Dataset.range(50, 60).cache("kept"))
print(list(tf.train.NewCheckpointReader("kept").get_variable_to_shape_map().values()))

for name, source in [("placeholder", lambda: tf.placeholder(tf.int32, [])), ("variable", lambda: tf.Variable(1)),
                     ("random", roll), ("sum", lambda: tf.constant(1) + 2)]:
    value = source()
    try:
        Dataset.from_tensors(1).map(lambda number: number + value).make_one_shot_iterator()
        print(name, "accepted")
    except ValueError as error:
        print(name, type(error).__name__)
