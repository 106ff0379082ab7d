#pragma once

#include "engine/protocol/wordings/wording.h"

namespace flowstep {

/// The findings about a training that raises no error.
inline constexpr Wording trainingWordings[] = {
    {"check.broadcast_in_loss", "{0} is {1} and {2} is {3}, so they broadcast to {4}. The loss "
                                "pairs each example with every other."},
    {"fix.broadcast_in_loss",
     "Give both the same shape, as with tf.squeeze(column, 1) or tf.reshape(row, [-1, 1])."},

    {"check.softmax_twice", "{0} gives probabilities, but the loss takes them for logits and "
                            "applies a {1} of its own. So it cannot come near 0."},
    {"fix.softmax_twice", "Give the loss the logits, {0}. Keep the probabilities for predictions."},

    {"check.dropout_never_on",
     "This dropout drops nothing in training, as it is not told that the model trains."},
    {"check.dropout_never_on.flag",
     "This dropout has dropped nothing in training, as {0} was false."},
    {"check.dropout_never_on.share",
     "This dropout has dropped nothing in training, as {0} was never fed."},
    {"fix.dropout_never_on",
     "Pass training=True, or a placeholder that is fed True in the runs that train."},
    {"fix.dropout_never_on.feed",
     "In the runs that train, feed {0} the value that turns dropout on."},

    {"check.training_diverges",
     "Training diverges: {0} has grown from {1} to {2} by iteration {3}."},
    {"training.growth", "The weights have been growing: the norm of {0} went from {1} to {2}."},
    {"training.rate", "The learning rate is {0}."},
    {"training.rate.risen", "The learning rate has risen from {0} to {1}."},
    {"fix.training_diverges", "Lower the learning rate, at first to a tenth. Scaling the inputs to "
                              "about 1 or clipping the gradients helps too."},

    {"check.identical_units", "All {1} units of {0} still have the same weights after {2} "
                              "iterations, so the layer works as one unit."},
    {"fix.identical_units",
     "Start the weights at random values. Units that start equal get equal gradients."},

    {"check.dead_units",
     "{1} of the {2} units of {0} are 0 for every example, so they pass no gradient."},
    {"check.dead_units.saturated", "{1} of the {2} units of {0} are stuck at one end for every "
                                   "example, so they pass next to no gradient."},
    {"training.inputs", "In iteration {0}, their inputs lay between {1} and {2}."},
    {"fix.dead_units", "Start the biases near 0, and scale the inputs. If the units died in "
                       "training, lower the learning rate or use tf.nn.leaky_relu."},

    {"check.vanishing_gradient", "Next to no gradient reaches {0}: it gets {1} times that of {2}."},
    {"training.norms", "The mean norms of the gradients, from the first layer on: {0}."},
    {"training.movement", "In {0} iterations its weights have moved by at most about {1}%."},
    {"fix.vanishing_gradient", "Use ReLUs in the place of sigmoids, or fewer layers, or batch "
                               "normalization. Check the scale of the initial weights too."},

    {"check.variable_never_trained", "{1} uses {0}, which no optimizer trains."},
    {"training.left_out", "{0} has kept its initial value through {1} iterations."},
    {"fix.variable_never_trained", "Take var_list after the whole model is built, or leave it out. "
                                   "To freeze a layer on purpose, make it with trainable=False."},

    {"check.step_never_counted", "The learning rate {0} follows {1}, which nothing adds to. So it "
                                 "has stayed at {2} for {3} iterations."},
    {"fix.step_never_counted", "Pass global_step={0} to minimize or apply_gradients."},

    {"check.initializer_after_restore",
     "This run initializes {0}, and so throws away what {1} has just restored."},
    {"fix.initializer_after_restore", "Run the initializer before the restore, or not at all."},

    {"check.split_after_shuffle", "The take at {0} and the skip at {1} see this shuffle in "
                                  "different orders, so the two parts overlap."},
    {"shuffle.unseeded", "It has no seed, and each iterator shuffles by itself."},
    {"shuffle.epochs", "It has a seed, but each epoch has another order."},
    {"fix.split_after_shuffle", "Split first and shuffle afterwards, or give the shuffle a seed "
                                "and reshuffle_each_iteration=False."},
};

} // namespace flowstep
