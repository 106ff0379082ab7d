#pragma once

#include "engine/protocol/wordings/wording.h"

namespace flowstep {

inline constexpr Wording findingWordings[] = {
    {"check.empty_control_block",
     "This control_dependencies block builds no op, so nothing waits for {0}. Only ops that are "
     "built inside a block get its edges."},
    {"fix.empty_control_block",
     "Build an op in the block, as in y = tf.identity(x), and run that."},

    {"check.update_ops_never_run",
     "Training ran, but nothing in UPDATE_OPS ever did, so {0} keeps its first value."},
    {"fix.update_ops_never_run",
     "Call minimize inside tf.control_dependencies(tf.get_collection(tf.GraphKeys.UPDATE_OPS)), or "
     "run those ops together with the training op."},
    {"check.update_ops_never_run.scope",
     "{0} keeps its first value: its update {2} never ran, as this line asks only for the "
     "UPDATE_OPS whose names start with '{1}'."},
    {"fix.update_ops_never_run.scope",
     "Ask for the scope that the update's name starts with, or for all of UPDATE_OPS."},

    {"check.assertion_never_run", "{0} was computed, but this check of it never ran: no op waits "
                                  "for it, and no run has asked for it."},
    {"fix.assertion_never_run",
     "Build the ops that rely on it inside tf.control_dependencies([assertion])."},
    {"fix.assertion_never_run.result", "Use the tensor that it returns in the place of its input."},

    // The variable, then the initializer.
    {"check.uninitialized_variable.early", "{0} has no value: {1} was built before it, and "
                                           "initializes only the variables that were there "
                                           "at the time."},
    {"fix.uninitialized_variable.early",
     "Build the initializer last, after the optimizer and all other variables."},
    {"check.uninitialized_variable.elsewhere",
     "{0} has no value: {1} ran in another session, and each session has values of its own."},
    {"fix.uninitialized_variable.elsewhere",
     "Keep to one session, or initialize or restore the variables in this one."},
    {"check.uninitialized_variable.local", "{0} has no value: it is a local variable, and no "
                                           "tf.local_variables_initializer() ran for it."},
    {"fix.uninitialized_variable.local",
     "Run tf.local_variables_initializer() too, and before any queue runner starts."},
    {"check.uninitialized_variable.missed", "{0} has no value: its initializer {1} never ran."},
    {"fix.uninitialized_variable.missed",
     "First call sess.run(tf.global_variables_initializer()), or restore a checkpoint."},
    {"check.uninitialized_variable.imported",
     "{0} has no value: import_meta_graph brings the graph, but not the values."},
    {"fix.uninitialized_variable.imported",
     "Call restore on the saver that import_meta_graph returns. The initializer would give "
     "untrained weights."},
    {"check.uninitialized_variable.left_out", "{0} has no value: the restore did not include it."},
    {"fix.uninitialized_variable.left_out",
     "If the checkpoint has it, make the Saver after it. If not, run the initializer before the "
     "restore: afterwards it would overwrite the restored values."},
    {"check.uninitialized_variable.unordered",
     "{0} has no value yet: {1} is in the same run, and nothing makes it come first."},
    {"fix.uninitialized_variable.unordered",
     "Run the initializer in a run of its own, beforehand."},

    {"check.unordered_read_write", "{0} reads {2} and {1} writes it in one run, with no path "
                                   "between them. So {0} may see the old "
                                   "value or the new."},
    {"fix.unordered_read_write",
     "Build the later of the two inside tf.control_dependencies on the other, or run them apart."},

    {"check.session_closed_under_runners",
     "The session closes while the runner of {0} still uses it, so its threads end in errors."},
    {"fix.session_closed_under_runners",
     "Start runners with a Coordinator, and call coord.request_stop() and coord.join(threads) "
     "before the session closes."},

    {"check.graph_grows_in_loop", "This line has added ops, such as {0}, before each of {1} runs. "
                                  "They all stay in the graph, so "
                                  "memory grows and the runs get slower."},
    {"fix.graph_grows_in_loop",
     "Build the op once, before the loop, and feed what changes through a placeholder."},

    {"check.split_batch",
     "{0} and {1} are used in separate runs. Each run takes the next item, so they come from "
     "different ones."},
    {"fix.split_batch", "Fetch them in one run, as in sess.run([images, labels])."},

    {"check.effect_outside_cond",
     "Only one branch of a cond uses {0}, but it was built outside, so it runs whatever {1} is."},
    {"fix.effect_outside_cond", "Build it inside the function of that branch."},

    {"check.variable_not_shared",
     "The scope '{1}' reuses variables, but tf.Variable always makes a new one: here {0}."},
    {"fix.variable_not_shared", "Make it with tf.get_variable."},
};

} // namespace flowstep
