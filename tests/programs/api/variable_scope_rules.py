"""What scopes hand down, what getters and initializers are given, and what templates share."""
import copy

import tensorflow as tf


def outcome(action):
    try:
        return action()
    except Exception as error:
        return type(error).__name__


def show(scope):
    print(repr(scope.name), repr(scope.original_name_scope), scope.reuse, scope.dtype.name, scope.use_resource)


def enter(*args, **settings):
    with tf.variable_scope(*args, **settings) as scope:
        return scope.name


with tf.variable_scope("outer", dtype=tf.float64, constraint=tf.abs, use_resource=True) as outer:
    print(tf.get_variable("own", []).constraint is tf.abs, tf.Variable(1).op.type)
    with tf.variable_scope("inner", auxiliary_name_scope=False) as inner:
        show(inner)
        print(tf.get_variable("own", []).constraint)
    with tf.variable_scope("") as unnamed:
        show(unnamed)
with tf.variable_scope(outer, reuse=True) as again:
    show(again)
    again._reuse = False
    print(tf.get_variable("late", []).name)

numbered = tf.variable_scope(None, "block")
for _ in range(2):
    with numbered as scope:
        show(scope)
print(outcome(lambda: enter(None, "block", reuse=tf.AUTO_REUSE)), outcome(lambda: enter("a", reuse=1)),
      outcome(lambda: enter("a", auxiliary_name_scope=None)), outcome(lambda: enter(3)))


def renaming(getter, name, shape, dtype, reuse, **rest):
    print(name, shape, dtype.name, reuse, sorted(rest))
    return getter(name + "_kept", shape, dtype)


def pairing(getter, *args, **options):
    return [getter(*args, **options), getter(*args, **options) + 1]


with tf.variable_scope("got", custom_getter=renaming), tf.variable_scope("twice", custom_getter=pairing):
    print([each.name for each in tf.get_variable("w", (2,))])
    print(tf.get_variable("direct", custom_getter=lambda getter, **options: options["name"]))

for number, arguments in enumerate([
    dict(), dict(shape=[2], initializer=[1.0, 2.0]), dict(dtype=tf.float32, initializer=[1, 2]),
    dict(initializer=lambda size=2: tf.ones([size])), dict(shape=[1], initializer=tf.ones_initializer),
    dict(shape=[], dtype=tf.string), dict(shape=[], dtype=tf.complex64), dict(shape=[], custom_getter=3),
    dict(shape=[2], dtype=tf.int32, initializer=tf.random_uniform_initializer()),
]):
    print(outcome(lambda: tf.get_variable(f"case{number}", **arguments)))

initializer = tf.random_normal_initializer(seed=1)
initializer.mean, initializer.stddev = 3.0, 0.0
print(tf.Session().run(initializer(tf.constant([2]))), sorted(initializer.get_config().items()))
print(sorted(tf.glorot_normal_initializer.from_config({"seed": 2}).get_config().items()))
print(outcome(lambda: tf.constant_initializer(1)([2], verify_shape=True)))


def weigh(x):
    return x * tf.get_variable("weight", []) + tf.get_variable("offset", [], trainable=False)


with tf.variable_scope("made", dtype=tf.float64):
    late, early = tf.make_template("model", weigh), tf.make_template("model", weigh, create_scope_now_=True)
show(early.variable_scope)
for template in late, early:
    print(template(1.0).name, template(2.0).name, [each.name for each in template.non_trainable_variables])

twin = copy.copy(inner)
twin.reuse_variables()
print(twin.name, twin.reuse, inner.reuse)
