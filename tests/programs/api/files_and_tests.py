"""`tf.gfile`, whole-file readers, the projector's settings and `tf.test`."""
import tensorflow as tf
from tensorflow.contrib.tensorboard.plugins import projector
from tensorflow.python.framework import ops, tensor_shape
from tensorflow.python.layers.core import Dense
from tensorflow.python.platform import gfile

tf.gfile.MakeDirs("a/b")
with gfile.GFile("a/one.txt", "w") as file:
    file.write("first\nsecond 中\n")
tf.gfile.Copy("a/one.txt", "a/two.txt")
tf.gfile.Rename("a/two.txt", "a/b/three.txt")
print(tf.gfile.Open("a/one.txt").readlines(), tf.gfile.GFile("a/one.txt", "rb").read(3), tf.gfile.Glob("a/*/*.txt"))
print(sorted(tf.gfile.ListDirectory("a")), tf.gfile.IsDirectory("a"), tf.io.gfile.exists("b"))
for mistake in (lambda: tf.gfile.GFile("none").read(), lambda: tf.gfile.Copy("a/one.txt", "a/b/three.txt"),
                lambda: tf.gfile.Remove("none"), lambda: tf.Session().run(tf.read_file("none")),
                lambda: tf.train.NewCheckpointReader("none"), lambda: tf.train.import_meta_graph("none")):
    try:
        mistake()
    except Exception as error:
        print(type(error).__name__)

config = projector.ProjectorConfig()
config.embeddings.add().tensor_name = "table"
projector.visualize_embeddings(tf.summary.FileWriter("a"), config)
print(open("a/projector_config.pbtxt").read(), tensor_shape.scalar(), Dense(2).units)
ops.reset_default_graph()


class ReaderTest(tf.test.TestCase):
    def test_whole_file(self):
        queue = tf.FIFOQueue(1, tf.string)
        key, value = tf.WholeFileReader().read(queue)
        with self.test_session() as sess:
            queue.enqueue("a/one.txt").run()
            options, metadata = tf.RunOptions(trace_level=tf.RunOptions.FULL_TRACE), tf.RunMetadata()
            print(sess.run([key, value], options=options, run_metadata=metadata))
            tf.summary.FileWriter("a").add_run_metadata(metadata, "read")
            self.assertAllClose(tf.sqrt([4., 2.]), [2, 2 ** 0.5])
            with self.assertRaises(AssertionError):
                self.assertAllEqual(tf.range(2).eval(), [0, 2])


tf.test.main()
