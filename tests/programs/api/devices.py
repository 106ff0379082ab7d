"""Blocks of devices merge from the inside out, and colocation goes before them."""
import tensorflow as tf


def outcome(action):
    try:
        return action()
    except Exception as error:
        return type(error).__name__


def show(label):
    print(label, repr(tf.constant(0).device))


with tf.device("/job:worker/task:1"):
    show("job")
    with tf.device("/cpu:0"):
        anchor = tf.Variable(1.)
        show("merged")
        with tf.device(tf.DeviceSpec(job="ps", device_type="GPU", device_index=2)):
            show("inner wins")
        with tf.device(None):
            show("cleared")
        with tf.device(""):
            show("empty")
with tf.device(lambda op: op.device + "/task:3" if op.type == "Const" else "/cpu:0"), tf.device("/job:a"):
    show("function")
with tf.device("/gpu:1"), tf.colocate_with(anchor):
    follower = tf.no_op()
print(follower.device, follower.colocation_groups(), follower.node_def.device, anchor.initializer.device)
spec = tf.DeviceSpec.from_string("/job:x/replica:2/gpu:*")
spec.merge_from(tf.DeviceSpec(task=4))
print(spec.to_string(), spec.job, spec.replica, spec.device_index, outcome(lambda: tf.DeviceSpec.from_string("/x:1")))
