"""A partitioned variable is saved whole, and can be restored in other parts."""
import tensorflow as tf


def outcome(action):
    try:
        return action()
    except Exception as error:
        return type(error).__name__


tf.set_random_seed(3)
with tf.variable_scope("net", partitioner=tf.fixed_size_partitioner(3), regularizer=tf.nn.l2_loss):
    table = tf.get_variable("table", [7, 2])
    given = tf.get_variable("given", initializer=tf.range(4.))
    scalar = tf.get_variable("scalar", [])
    out = tf.layers.dense(tf.nn.embedding_lookup(table, [0, 5, 6], "div"), 2)
with tf.variable_scope("net", reuse=True):
    print(tf.get_variable("table") is table, outcome(lambda: tf.get_variable("table", [7, 3])))
print(table.name, table.shape, len(table), [part.shape.as_list() for part in table], type(scalar).__name__)
print([part._save_slice_info.spec for part in table], len(tf.losses.get_regularization_losses()))
step = tf.train.MomentumOptimizer(0.1, 0.9).minimize(tf.reduce_sum(out) + tf.reduce_sum(given))
print([variable.op.name for variable in tf.global_variables()])
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    sess.run(step)
    print(sess.run([table.as_tensor(), tf.identity(given)]))
    sess.run(given.assign(tf.ones([4])))
    path = tf.train.Saver().save(sess, "./model")
print(tf.train.list_variables(path))
with tf.Graph().as_default(), tf.Session() as sess:
    whole = tf.get_variable("net/table", [7, 2])
    halves = tf.get_variable("net/given", [4], partitioner=tf.variable_axis_size_partitioner(8))
    tf.train.Saver().restore(sess, path)
    print(sess.run([whole, list(halves)]))
with tf.Graph().as_default(), tf.Session() as sess:
    tf.train.import_meta_graph(path + ".meta").restore(sess, path)
    print(tf.train.list_variables(tf.train.Saver().save(sess, "./again")) == tf.train.list_variables(path))
with tf.Graph().as_default(), tf.Session() as sess:
    with tf.variable_scope("new"):
        moved = tf.get_variable("table", [7, 2], partitioner=tf.fixed_size_partitioner(2, axis=1))
        other = tf.get_variable("scalar", [])
    fresh = tf.Variable(tf.zeros([4]))
    tf.train.init_from_checkpoint(path, {"net/": "new/", "net/given": fresh})
    print(outcome(lambda: tf.train.init_from_checkpoint(path, {"net/table": fresh})))
    sess.run(tf.global_variables_initializer())
    print(sess.run([moved.as_tensor(), other, fresh]))
print([part.name for part in tf.create_partitioned_variables([4, 2], [2, 1], tf.zeros([4, 2]), name="old")])
print(tf.min_max_variable_partitioner(5, min_slice_size=16)(tf.TensorShape([6, 2]), tf.float32))
print(outcome(lambda: tf.get_variable("bad", [4, 4], partitioner=lambda shape, dtype: [2, 2])))
cell = tf.nn.rnn_cell.LSTMCell(2, num_unit_shards=2)
cell(tf.zeros([1, 3]), cell.zero_state(1, tf.float32))
print([weight.name for weight in cell.weights])


def frozen(make, **request):
    return make(**dict(request, trainable=False, name="made_" + request["name"]))


with tf.variable_creator_scope(frozen):
    print([(each.name, each.trainable) for each in (tf.Variable(1., name="a"), tf.get_variable("b", []))])
