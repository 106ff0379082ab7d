#pragma once

#include "engine/protocol/wordings/wording.h"

namespace flowstep {

inline constexpr Wording sketchWordings[] = {
    {"sketch.lacks_input", "Its input {0} is not connected yet."},
    {"sketch.lacks_setting", "Its setting {0} has no value yet."},
    {"sketch.awaits", "It needs {0}, which is not finished."},
    {"sketch.loop_open", "Its loop is not closed: {0} must be finished, and of the same dtype."},
    {"sketch.unknown_op", "Flowstep cannot build this {0} op. A placeholder can take its place."},
    {"sketch.engine", "{0}"},

    {"sketch.dtype", "Input {0} of {1} must be {2}, but {3} is {4}. TensorFlow never converts by "
                     "itself: change a dtype, or add a Cast."},
    {"sketch.dtype_unsupported", "{0} cannot work on {1}, which is {2}."},
    {"sketch.needs_variable", "Input {0} of {1} must be a variable, and {2} is none."},
    {"sketch.needs_queue", "Input {0} of {1} must be a queue, and {2} is none."},
    {"sketch.item_shape", "For its queue, {0} needs the shape {1}, but {2} has {3}."},
    {"sketch.many_components", "An item of this queue has only {0} component(s)."},
    {"sketch.no_output", "{0} has no output {1}."},
    {"sketch.no_free_input",
     "{0} has no free input. A control edge can go to it from the diamond."},
    {"sketch.self", "{0} cannot be its own input."},
    {"sketch.cycle", "That would make a cycle: {0} already needs {1}."},
    {"sketch.in_cycle", "It lies in a cycle, or needs a block that does."},
    {"sketch.waits_already", "{0} already waits for {1}."},
    {"sketch.cannot_wait", "{0} cannot wait for anything. Let an op that uses it wait, such as an "
                           "identity."},
    {"sketch.runner_is_no_op", "{0} is no op, so nothing can wait for it."},
    {"sketch.random_shape", "Its shape must be fully known."},
    {"sketch.threads", "It can have from 1 to {0} threads."},
    {"sketch.minimize_flow", "The loss depends on {0}, and gradients through a cond or a loop can "
                             "only be built by a program."},
    {"sketch.nothing_to_train",
     "{0} depends on no trainable variable through ops that have a gradient."},

    {"sketch.bad_name",
     "{0} is no valid name. Start with a letter or a digit, and use only A to Z, "
     "digits, _, - and /."},
    {"sketch.name_taken", "The name {0} is taken."},
    {"sketch.bad_setting", "{0} stays as it was. {1}"},
    {"sketch.too_large", "A graph that is built by hand can have at most {0} blocks."},
};

} // namespace flowstep
