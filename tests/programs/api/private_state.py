"""The private attributes of variables and monitored sessions that programs are known to use."""
import tensorflow as tf


def attempt(action):
    try:
        return action()
    except Exception as error:
        return type(error).__name__


def initial_values():
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        return sess.run(tf.global_variables())


for use_resource in False, True:
    with tf.Graph().as_default():
        warm = tf.Variable(1.0, name="warm", use_resource=use_resource)
        tf.Variable(2.0, name="cold", use_resource=use_resource)
        warm._initial_value = tf.constant(5.0, name="loaded")
        warm._initializer_op = warm.assign(warm.initial_value, name="load", read_value=False)
        warm._trainable = False
        tf.get_collection_ref(tf.GraphKeys.TRAINABLE_VARIABLES).remove(warm)
        print(warm.initializer.name, warm.initial_value.name, warm.trainable, initial_values())
        with tf.Session() as sess:
            start = warm.initialized_value()
            print("before", sess.run(start))
            sess.run(warm.assign(7.0))
            print("after", sess.run(start))
        meta = tf.train.export_meta_graph()
    with tf.Graph().as_default():
        tf.train.import_meta_graph(meta)
        print("imported", initial_values(), [(each.name, each.trainable) for each in tf.global_variables()])

with tf.variable_scope("outer") as scope:
    variable = tf.get_variable("variable", [])
for owner, names in ((variable, "name trainable initializer initial_value"),
                     (scope, "name reuse use_resource original_name_scope")):
    print([attempt(lambda: setattr(owner, name, None)) for name in names.split()])

step = tf.train.get_or_create_global_step()
advance = tf.assign_add(step, 1)
saver = tf.train.Saver()
for kind in tf.train.MonitoredSession, tf.train.SingularMonitoredSession:
    with kind(hooks=[tf.train.StopAtStepHook(1)]) as monitored:
        plain, depth = monitored, 0
        while not isinstance(plain, tf.Session):
            plain, depth = plain._sess, depth + 1
        print(depth, monitored._sess.run(advance), monitored.should_stop(), saver.save(plain, "./model", step))
    print(monitored._sess)
