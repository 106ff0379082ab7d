import tensorflow as tf

print(tf.constant(0.1, name="a").op.node_def)
print(tf.constant(u"h\xe9").op.get_attr("value"))
print(tf.nn.leaky_relu(tf.constant([1e-8, 3.]), 0.3).op.node_def.attr["alpha"])
print(tf.train.Example(features=tf.train.Features(feature={
    "b": tf.train.Feature(float_list=tf.train.FloatList(value=[1.1, 2, 1e-9, float("inf")])),
    "": tf.train.Feature(),
    "a": tf.train.Feature(bytes_list=tf.train.BytesList(value=[b"\xff'\"\n\t\\"]))})))
print([tf.Summary.Value(tag=u"\xe9", simple_value=1 / 3.)])
print(tf.Event(wall_time=1 / 3., step=-2))
print(tf.AttrValue(b=False), tf.AttrValue(shape=tf.TensorShape(None).as_proto()))
