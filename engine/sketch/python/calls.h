#pragma once

#include "engine/graph/node.h"

namespace flowstep::sketch::python {

/// The call that builds one node, and how to get at what it built.
struct Call {
    std::string text;
    /// For each output, what to write after the name that the call's result is given.
    Strings outputs;
};

struct CallInputs {
    std::vector<Strings> arguments; ///< The Python expressions for each input argument.
    Strings awaited;                ///< For a NoOp, which takes its control inputs as arguments.
    std::string queue;              ///< The object whose handle is the first input, if any.
    std::string name;               ///< As a Python string.
};

/// Uses TensorFlow's usual function where that builds just this node, and else `tf.raw_ops`.
Call callFor(const Node& node, const CallInputs& inputs);

} // namespace flowstep::sketch::python
