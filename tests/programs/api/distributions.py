"""The common distributions: their statistics, their densities, and seeded draws."""
import tensorflow as tf


def outcome(action):
    try:
        return action()
    except Exception as error:
        return type(error).__name__


def show(first, second, points):
    print(type(first).__name__, first.batch_shape, first.event_shape, first.dtype.name, first.sample([4, 1]).shape)
    for method in "mean variance stddev mode entropy".split():
        print(method, outcome(lambda: sess.run(getattr(first, method)())))
    for method in "log_prob prob".split() + extra:
        print(method, sess.run(getattr(first, method)(points)))
    print("draws", sess.run(first.sample(2, seed=7)))
    print("divergence", outcome(lambda: sess.run(kinds.kl_divergence(first, second))))


sess, kinds = tf.Session(), tf.distributions
extra = ["cdf", "log_cdf", "survival_function"]
show(kinds.Normal([0., 1.], 2.), kinds.Normal(.5, [1., 3.]), [[-40.], [.3]])
show(kinds.Laplace([0., 1.], 2.), None, [[-4.], [.3]])
show(kinds.Uniform([0., 1.], 3.), None, [.5, 2.])
show(kinds.Gamma([.5, 3.], 2.), kinds.Gamma(2., 1.), [.4, 2.])
show(kinds.Exponential([.5, 3.]), kinds.Exponential(2.), [.4, 2.])
extra = ["cdf"]
show(kinds.Categorical([[0., 1., 2.], [1., 0., 0.]]), kinds.Categorical(probs=[.2, .3, .5]), [[2], [1]])
extra = []
show(kinds.Bernoulli(probs=[.2, .9]), kinds.Bernoulli([1., -1.]), [[0], [1]])
show(kinds.Beta([.5, 3.], 2.), kinds.Beta(2., [1., 4.]), [.4, .9])
show(kinds.Dirichlet([[1.5, 2., 3.]]), kinds.Dirichlet([[1., 1., 2.]]), [.2, .3, .5])
diagonal = tf.contrib.distributions.MultivariateNormalDiag
show(diagonal([[0., 1.], [2., 3.]], [1., 2.]), diagonal([0., 0.]), [.5, .5])
mean = tf.placeholder(tf.float32, [None, 2])
policy = tf.contrib.distributions.Normal(mean, 1.5)
print(policy.sample(1).shape, sess.run(tf.gradients(policy.log_prob([1., 2.]), mean), {mean: [[0., 0.]]}))
print(outcome(lambda: sess.run(kinds.Normal(0., -1., True).mean())), outcome(lambda: kinds.Bernoulli()))
