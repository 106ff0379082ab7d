"""A program's own optimizer, cell, layer, getter and hook."""
import tensorflow as tf


class SignDescent(tf.train.Optimizer):
    def __init__(self, rate):
        super().__init__(False, "SignDescent")
        self.rate = rate

    def _create_slots(self, var_list):
        for variable in var_list:
            self._zeros_slot(variable, "travel", self._name)

    def _apply_dense(self, grad, var):
        move = self.rate * tf.sign(grad)
        return tf.group(tf.assign_sub(var, move), tf.assign_add(self.get_slot(var, "travel"), tf.abs(move)))


class Leaky(tf.nn.rnn_cell.RNNCell):
    state_size = output_size = property(lambda self: 2)

    def __call__(self, inputs, state, scope=None):
        with tf.variable_scope(scope or "leaky"):
            state = tf.get_variable("keep", initializer=0.5) * state + inputs
        return state, state


class Scale(tf.layers.Layer):
    def build(self, shape):
        self.factor = self.add_variable("factor", shape[-1:], initializer=tf.constant_initializer(2))

    def call(self, inputs):
        return inputs * self.factor


class Watch(tf.train.SessionRunHook):
    def before_run(self, context):
        return tf.train.SessionRunArgs(tf.train.get_global_step(graph))

    def after_run(self, context, values):
        print("ran", context.original_args.fetches.name)

    def end(self, session):
        print(session.run(loss), session.run(optimizer.variables()))


def halving(getter, name, *args, **kwargs):
    print("getting", name, kwargs["shape"])
    return getter(name, *args, **kwargs) / 2


graph = tf.get_default_graph()
with tf.variable_scope("outer", custom_getter=halving):
    offset = tf.get_variable("offset", [2], initializer=lambda shape, dtype, partition_info: tf.ones(shape, dtype))
outputs, _ = tf.nn.dynamic_rnn(Leaky(), Scale()(tf.ones([1, 3, 2])) + offset, dtype=tf.float32)
loss = tf.reduce_sum(outputs)
optimizer = SignDescent(0.1)
step = optimizer.minimize(loss, tf.train.get_or_create_global_step())
print([v.op.name for v in tf.global_variables()])
with tf.train.MonitoredTrainingSession(hooks=[Watch(), tf.train.StopAtStepHook(last_step=2)]) as sess:
    while not sess.should_stop():
        sess.run(step)
