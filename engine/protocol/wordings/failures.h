#pragma once

#include "engine/protocol/wordings/wording.h"

namespace flowstep {

/// The findings that explain an error.
inline constexpr Wording failureWordings[] = {
    // The op's type, its line, and its inputs.
    {"check.shape_mismatch", "The {0} at {1} cannot take inputs of these shapes: {2}."},
    {"fix.shape_mismatch", "Change the size at the line where it is made, so that the shapes fit."},
    {"fix.shape_mismatch.feeds",
     "Feed values that belong together, with one row for each example."},
    // The size, the input's role, the op that makes it, its shape, and that of its input.
    {"size.fed", "The {0} in {1} comes from the value of shape {3} that is fed to {2}."},
    {"size.given", "The {0} in {1} comes from {2}, which gives the shape {3}."},
    {"size.variable", "The {0} in {1} comes from the variable {2}, of shape {3}."},
    {"size.reshape", "The {0} in {1} comes from {2}, which reshapes {4} to {3}."},
    {"size.op", "The {0} in {1} comes from {2}, where {5} turns {4} into {3}."},
    {"size.elements", "{0} has {1} elements."},

    {"check.shape_mismatch.feed", "{0} has the shape {1}, but is fed a value of shape {2}."},
    {"fix.shape_mismatch.feed",
     "Feed a value of the placeholder's shape, or give the placeholder the shape of the data."},
    {"fix.shape_mismatch.batch",
     "Only the number of examples differs. Make the placeholder's first size None."},
    {"fix.shape_mismatch.reshape",
     "Each example has the right number of elements, so reshape the value before it is fed."},
    {"fix.shape_mismatch.example", "That is one example. Feed a batch of one, as in [value]."},

    {"check.reshape_changes_batch", "{0} makes rows of {1} elements, but each example in {2} has "
                                    "{3}, as its shape is {4}. So the rows are not the examples."},
    {"fix.reshape_changes_batch", "Reshape to {0} elements for each example, as tf.layers.flatten "
                                  "does, or reshape the tensor that you meant."},

    {"check.missing_feed", "{0} needs the placeholder {1}, which this run does not feed."},
    {"feed.way", "It is needed by way of {0}."},
    {"feed.control", "{0} waits for {1} by a control dependency."},
    {"fix.missing_feed", "Add {0} to feed_dict, or fetch only what does not depend on it."},
    {"fix.missing_feed.summary", "A merged summary needs the inputs of all its parts. Feed {0} "
                                 "too, or merge only the summaries that this run can give."},
    {"fix.missing_feed.twin", "The run feeds {0}, which the same line has made as {1}. Build the "
                              "model once, or call tf.reset_default_graph() in between."},
    {"fix.missing_feed.runner", "A queue runner feeds nothing. Build its input without a "
                                "placeholder, or enqueue from a thread of your own."},

    {"check.fetch_overwritten",
     "{0} is no longer a tensor: {1} has put the result of a run in its place, which is {2}."},
    {"fix.fetch_overwritten", "Give the result another name than {0}."},
    {"check.fetch_not_a_tensor", "{0} is fetched, but it is {1}, and no tensor or op."},
    {"fetch.source", "It has its value from {0}: {1}"},
    {"fix.fetch_not_a_tensor", "Fetch only tensors and ops. A plain value needs no run."},
    {"fix.fetch_not_a_tensor.return",
     "{0} has returned nothing. End it with a return of the tensor or op."},
    {"fix.fetch_not_a_tensor.summaries",
     "merge_all gives None where there is no summary yet. Call it after the summaries are made."},

    {"check.op_failed", "The {1} op {0} has refused its inputs. {2}"},
    {"value.input", "Its input {0} is {1}, with the value {2}."},
    {"value.source", "That comes from {0}."},
    {"fix.op_failed", "Change the op or its inputs, so that it can take every value that comes."},

    {"check.input_exhausted",
     "{0} has come to the end of its input, and the program does not catch that."},
    {"input.epochs", "The input at {0} ends after {1} epoch(s)."},
    {"fix.input_exhausted",
     "Catch tf.errors.OutOfRangeError around the loop, or let the input repeat for longer."},

    {"check.runner_failed",
     "The runner that fills {0} has failed in {1}, so no more items come. {2}"},

    {"check.empty_input_file",
     "The file {0} has no record, and neither has any other of this input. So {1} gets nothing."},
    {"input.endless", "The reader opens the files again for ever."},
    {"fix.empty_input_file",
     "Check the path, and that the file's writer was closed before it is read."},

    {"check.gradient.cut",
     "No gradient of {0} reaches {1}: the way leads through {2}, and {3} ops have none."},
    {"fix.gradient.cut", "Compute the loss from the values before that op, such as the "
                         "probabilities. Keep the op for predictions and accuracy."},
    {"fix.gradient.labels", "The model's output is given as the labels. Swap labels and logits."},
    {"fix.gradient.stopped", "Remove the stop_gradient, or leave those variables out of var_list."},
    {"check.gradient.unused", "{0} does not use {1}, so the gradient for that is None."},
    {"fix.gradient.unused", "Use the variable in the loss, or leave it out of var_list, or skip "
                            "each gradient that is None."},

    {"check.checkpoint_path_not_prefix",
     "{0} is no checkpoint's prefix. A checkpoint is several files, and restore takes the start "
     "that their names share."},
    {"fix.checkpoint_path_not_prefix",
     "Restore from {0}, or from what tf.train.latest_checkpoint gives."},
    {"check.checkpoint_mismatch", "The checkpoint {0} does not fit the graph."},
    {"restore.missing", "It lacks {0} variable(s) of the graph: {1}."},
    {"restore.spare", "It has {0} that the saver does not ask for: {1}."},
    {"restore.renamed", "These are likely the same, in the graph and in the checkpoint: {0}."},
    {"restore.shapes", "These have other shapes, in the graph and in the checkpoint: {0}."},
    {"fix.checkpoint_mismatch",
     "Initialize all variables, and then restore with a Saver of only those that fit."},
    {"fix.checkpoint_mismatch.renamed", "Give the variables their old names, or give the Saver a "
                                        "dict from the checkpoint's names to the variables."},
    {"fix.checkpoint_mismatch.shapes", "Build those layers with the sizes that they were saved "
                                       "with, or leave them out of the Saver and initialize them."},
    {"fix.checkpoint_mismatch.optimizer",
     "Only variables that are not trained are missing, such as an optimizer's. Initialize all, and "
     "then restore with a Saver of the others."},

    {"check.model_built_twice",
     "The model is in the graph twice. The checkpoint has {1}, but not its numbered copy {0}."},
    {"check.model_built_twice.exists",
     "The model is built a second time: this line has made the variable {0} already."},
    {"check.model_built_twice.unused",
     "The model is in the graph twice. This run uses {0} from {1}, but the checkpoint has gone "
     "into its copy {2} from {3}."},
    {"fix.model_built_twice",
     "Build the model once, or call tf.reset_default_graph() before it is built again."},
    {"fix.model_built_twice.exists",
     "To share the weights, build both copies in a variable scope with reuse=tf.AUTO_REUSE. To "
     "start afresh, call tf.reset_default_graph() first."},
    {"fix.model_built_twice.imported",
     "Either build the model and restore with tf.train.Saver(), or import it and take its tensors "
     "from the graph by name. Do not do both."},

    {"check.reuse_left_on",
     "This line turns reuse on, and it is still on at {1}, where the new variable {0} is needed."},
    {"fix.reuse_left_on", "Turn reuse on only within a with tf.variable_scope(...) block, and "
                          "build optimizers and new layers outside it."},

    {"check.cell_shared_between_layers", "The layers {0} of this stack are one and the same cell, "
                                         "so they have only one set of weights."},
    {"check.cell_shared_between_layers.again",
     "This cell has made its weights, such as {0}, for the input of an earlier layer. They do not "
     "fit this one."},
    {"cell.sizes",
     "Its kernel was made for the input of the first of them, and does not fit the next."},
    {"fix.cell_shared_between_layers",
     "Make a new cell for each layer, as in [make_cell() for _ in range(layers)]."},

    // What holds it, NaN or inf, and the iteration.
    {"check.first_nan", "{0} holds {1}."},
    {"check.first_nan.in", "In iteration {2}, {0} holds {1}."},
    {"check.first_nan.after", "After iteration {2}, {0} holds {1}."},
    {"check.nan_gradient",
     "In iteration {2}, the gradient for {0} holds {1}, though the loss is finite."},
    {"nan.forward", "It began in the forward pass, at the {1} op {0}."},
    {"nan.backward", "It began in the backward pass, in the gradient of the {1} op {0}."},
    {"nan.given", "It was in the data, and came in through {0}."},
    {"nan.stored", "The variable {0} held it before this run."},
    {"nan.scalar", "{0} is {1}."},
    {"nan.element", "{0} is {1} at the index {2}."},
    {"nan.input", "There its input {0} is {1}."},
    {"nan.input.range", "Its input {0} has the range {1}."},
    {"nan.input.empty", "Its input {0} has no elements."},
    {"nan.turned", "{0} then made a NaN of the infinity."},
    {"nan.handed_over", "It then came out of the input pipeline at {0}."},
    {"fix.nan", "Keep that op's inputs within the range in which its result is finite."},
    {"fix.nan.cross_entropy", "Do not take the log of probabilities. Give the logits to a cross "
                              "entropy of tf.nn, or use tf.nn.log_softmax."},
    {"fix.nan.log", "Keep the argument of the log above 0, as with tf.maximum(x, 1e-10)."},
    {"fix.nan.division",
     "Keep the divisor away from 0, by adding a small number or with tf.div_no_nan."},
    {"fix.nan.root", "Keep the base above 0 by adding a small number. At 0 a root is finite, but "
                     "its gradient is not."},
    {"fix.nan.exp", "Subtract the greatest value before the exp, as tf.nn.softmax and "
                    "tf.reduce_logsumexp do, or clip its input."},
    {"fix.nan.where", "tf.where drops a bad value, but not its gradient. Make the op's input safe "
                      "with a second tf.where before it."},
    {"fix.nan.given", "Remove or replace such values in the data."},
    {"fix.nan.stored",
     "Check the variable's initial value or checkpoint, and the size of its updates."},
};

} // namespace flowstep
