"""A script with flags, whose sessions start, stop and resume by themselves."""
import tensorflow as tf

flags = tf.app.flags
flags.DEFINE_integer("steps", 5, "How many steps each session takes.")
flags.DEFINE_float("rate", 0.1, "The learning rate.")
flags.DEFINE_string("folder", "run", "Where the checkpoints go.")
flags.DEFINE_boolean("verbose", False, "Whether to log.")
FLAGS = flags.FLAGS


def build():
    value = tf.train.slice_input_producer([[1., 2., 3.]], shuffle=False)[0]
    w = tf.get_variable("w", initializer=0.0)
    loss = tf.square(w - tf.reduce_mean(tf.train.batch([value], 2)))
    tf.summary.scalar("w", w)
    return w, tf.train.GradientDescentOptimizer(FLAGS.rate).minimize(loss, tf.train.get_or_create_global_step())


def main(argv):
    tf.logging.set_verbosity(tf.logging.INFO if FLAGS.verbose else tf.logging.ERROR)
    tf.gfile.MakeDirs(FLAGS.folder)
    for _ in range(2):
        with tf.Graph().as_default():
            w, step = build()
            hooks = [tf.train.StopAtStepHook(num_steps=FLAGS.steps)]
            with tf.train.MonitoredTrainingSession(checkpoint_dir=FLAGS.folder, hooks=hooks) as sess:
                while not sess.should_stop():
                    sess.run(step)
        print(tf.train.latest_checkpoint(FLAGS.folder), tf.train.load_variable(FLAGS.folder, "w"))
    w, step = build()
    supervisor = tf.train.Supervisor(logdir=FLAGS.folder, summary_op=None, save_model_secs=0)
    with supervisor.managed_session() as sess:
        sess.run(step)
        print(sess.run([w, supervisor.global_step]), supervisor.should_stop(), len(argv))


if __name__ == "__main__":
    tf.app.run()
