"""Each assertion of a TestCase passes what is true, and fails what is not."""
import numpy as np
import tensorflow as tf


def outcome(action):
    try:
        return action()
    except Exception as error:
        return type(error).__name__


def failing():
    raise ValueError("no")


def raising(pattern, action):
    with case.assertRaisesOpError(pattern):
        action()


def joined(target):
    thread = case.checkedThread(target)
    thread.start()
    thread.join()


case, x = tf.test.TestCase(), tf.constant([1., 2., 3.])
unfed = tf.placeholder(tf.float32, name="unfed")
for check, good, bad in [
        (case.assertAllGreater, (x, 0), (x, 1)), (case.assertAllLessEqual, (x, 3), (x, 2)),
        (case.assertAllInRange, (x, 1, 3), (x, 1, 3, True)), (case.assertAllInSet, (x, [1, 2, 3]), (x, [1, 2])),
        (case.assertNotAllClose, (x, x + 1), (x, x)), (case.assertDTypeEqual, (x, np.float32), (x, np.int32)),
        (case.assertShapeEqual, (np.ones(3), x), (np.ones(2), x)),
        (case.assertAllCloseAccordingToType, (np.float16([1]), [1.0005]), (np.float32([1]), [1.0005])),
        (case.assertNDArrayNear, (np.ones(2), np.ones(2), .1), (np.ones(2), np.zeros(2), 1.2)),
        (case.assertDeviceEqual, ("/cpu:0", "/device:CPU:0"), ("/cpu:0", "/cpu:1")),
        (case.assertProtoEquals, ("dim { size: 3 }", x.shape.as_proto()), ("dim { size: 4 }", x.shape.as_proto())),
        (raising, ("unfed", lambda: case.evaluate(unfed)), ("other", lambda: case.evaluate(unfed))),
        (joined, (list,), (failing,)),
        (tf.test.assert_equal_graph_def, [x.graph.as_graph_def()] * 2, (x.graph.as_graph_def(), tf.GraphDef()))]:
    print(outcome(lambda: check(*good)), outcome(lambda: check(*bad)))
