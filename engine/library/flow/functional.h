#pragma once

#include "engine/library/flow/while_loop.h"

// Loops over the first axis of `elements`, which go in step.
namespace flowstep::library {

using RowMap = std::function<Outputs(const Outputs& row)>;
using RowFold = std::function<Outputs(const Outputs& accumulated, const Outputs& row)>;

struct RowLoopOptions {
    std::int64_t parallelIterations = 10;
    bool allowsGradients = true;
    bool infersShape = true;
    bool runsBackwards = false;
};

/// `tf.map_fn`. With no `dtypes`, the results have those of the elements.
Outputs mapRows(Builder& b, const RowMap& map, const Operands& elements, const DTypes& dtypes = {},
                const RowLoopOptions& options = {}, const Name& name = {});
/// `tf.scan`: every accumulated value. With no `initial` values, the first row stands for them.
Outputs scanRows(Builder& b, const RowFold& fold, const Operands& elements,
                 const Operands& initial = {}, const RowLoopOptions& options = {},
                 const Name& name = {});
/// `tf.foldl`, or backwards `tf.foldr`: the last accumulated value alone.
Outputs foldRows(Builder& b, const RowFold& fold, const Operands& elements,
                 const Operands& initial = {}, const RowLoopOptions& options = {},
                 const Name& name = {});

} // namespace flowstep::library
