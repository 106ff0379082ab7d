#pragma once

#include "engine/graph/builder.h"

#include <functional>

namespace flowstep::library {

/// The function of a dataset op, which that op evaluates for each element.
struct DatasetFunction {
    std::string opName; ///< Absolute. The function's nodes lie below it.
    Strings arguments;  ///< The names of its tensors, after the op's own.
    Strings results;
    Outputs captured; ///< What it uses of the outer graph.
};

/// Builds `body` once, on placeholders, for an op of that type that is to be built next. For a
/// further function of the same op, `opType` is the first one's `opName`.
DatasetFunction traceFunction(Builder& b, const std::string& opType, const DTypes& dtypes,
                              const Shapes& shapes,
                              const std::function<Outputs(const Outputs&)>& body);

/// Whether one of the dataset's functions uses a value that comes from a reference variable.
bool capturesReferenceVariable(Output dataset);
/// Fails with ValueError if the dataset depends on something that is fed or has state.
void requireSelfContained(Output dataset);

} // namespace flowstep::library
