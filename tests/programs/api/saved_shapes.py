"""TensorFlow imports a graph only if its recorded shapes fit those that it infers itself."""
import tensorflow as tf

nothing = tf.constant([], tf.int32)
stitched = tf.dynamic_stitch([nothing], [nothing])
print(stitched.shape.is_compatible_with([1]), tf.Session().run(stitched).shape)

x = tf.ones([3])
tf.gradients(tf.map_fn(tf.tanh, x), x)
for op in sorted(x.graph.get_operations(), key=lambda op: op.type):
    if op.type in ("StackV2", "TensorArrayV3", "TensorArrayGradV3"):
        print(op.type, op.outputs[0].shape.is_compatible_with([2]))
