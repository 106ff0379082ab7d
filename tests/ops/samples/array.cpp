#include "tests/ops/op_sample.h"

namespace flowstep::samples {
namespace {

Tensor matrix(const Ints& values, std::int64_t columns = 2) {
    return Tensor::fromInts(values).reshaped({std::ssize(values) / columns, columns});
}

void addShapes(Samples& all) {
    all.add("Shape Size Rank ZerosLike OnesLike StopGradient PreventGradient Snapshot "
            "GuaranteeConst",
            INPUTS(s.reals({2, 3})));
    all.add("ShapeN IdentityN", INPUTS(Outputs{s.reals({2, 3}), s.reals({4})}));
    all.add("VariableShape", INPUTS(s.variedVariable({2, 3})));
    all.add("Reshape", INPUTS(s.reals({2, 3, 2}), Ints{-1, 4}));
    all.add("Reshape", INPUTS(s.reals({0, 3}), Ints{-1, 1}));
    all.add("Reshape", INPUTS(s.reals({2, 3}), s.ints({2}, {3, 2})));
    all.add("ExpandDims", INPUTS(s.reals({2, 3}), -2));
    all.add("Squeeze", INPUTS(s.reals({1, 3, 1})));
    all.add("Squeeze", INPUTS(s.reals({1, 3, 1})), {{"squeeze_dims", Ints{-1}}});
    all.add("Fill", INPUTS(s.ints({2}, {2, 3}), s.reals({})));
    all.add("BroadcastArgs BroadcastGradientArgs", INPUTS(s.ints({2}, {2, 1}), s.ints({1}, {3})));
    all.add("EnsureShape", INPUTS(s.reals({2, 3})), {{"shape", PartialShape{-1, 3}}});
    all.add("Bitcast", INPUTS(s.reals({3})), {{"type", DType::Int16}});
    all.add("Bitcast", INPUTS(s.floats({3, 2})), {{"type", DType::Int64}});
}

void addJoining(Samples& all) {
    all.add("Pack", INPUTS(Outputs{s.reals({2, 3}), s.reals({2, 3})}), {{"axis", -2}});
    all.add("Unpack", INPUTS(s.reals({2, 3})), {{"num", 3}, {"axis", 1}});
    all.add("ConcatV2", INPUTS(Outputs{s.reals({2, 3}), s.reals({2, 0}), s.reals({2, 1})}, -1));
    all.add("Concat", INPUTS(s.ints({}, {0}), Outputs{s.reals({2, 3}), s.reals({1, 3})}));
    all.add("ParallelConcat", INPUTS(Operand::list({matrix({1, 2}), matrix({3, 4})})),
            {{"shape", PartialShape{2, 2}}});
    all.add("ConcatOffset", INPUTS(1, Outputs{s.ints({2}, {2, 3}), s.ints({2}, {2, 1})}));
    all.add("Split", INPUTS(1, s.reals({2, 4})), {{"num_split", 2}});
    all.add("SplitV", INPUTS(s.reals({2, 4}), Ints{-1, 1}, -1), {{"num_split", 2}});
    all.add("DynamicStitch ParallelDynamicStitch",
            INPUTS(Operand::list({Ints{2, 0}, 1}), Outputs{s.reals({2, 2}), s.reals({2})}));
    all.add("DynamicPartition", INPUTS(s.reals({4, 2}), s.ints({4}, {2, 0, 2, 0})),
            {{"num_partitions", 3}});
}

void addSlicing(Samples& all) {
    const Tensor table = tensorOf({3, 2}, {1, 2, 3, 4, 5, 6});
    all.add("Slice", INPUTS(s.reals({3, 4}), Ints{1, 1}, Ints{-1, 2}));
    all.add("Slice", INPUTS(s.reals({3, 4}), s.ints({2}, {1, 1}), s.ints({2}, {-1, 2})));
    all.add("StridedSlice", INPUTS(s.reals({3, 5}), Ints{-1, 9}, Ints{0, 0}, Ints{1, -2}),
            {{"shrink_axis_mask", 1}, {"end_mask", 2}});
    all.add("StridedSlice", INPUTS(s.reals({2, 2, 3}), Ints{0, 0, 1}, Ints{0, 0, 3}, Ints{1, 1, 1}),
            {{"new_axis_mask", 1}, {"ellipsis_mask", 2}});
    all.add("StridedSliceGrad", INPUTS(Ints{3, 2}, Ints{0}, Ints{3}, Ints{2}, s.reals({2, 2})));
    all.add("StridedSliceAssign",
            INPUTS(s.variable(table), Ints{0}, Ints{3}, Ints{2}, s.reals({2, 2})));
    all.add("ResourceStridedSliceAssign",
            INPUTS(s.resourceVariable(table), Ints{0}, Ints{3}, Ints{2}, s.reals({2, 2})));
}

void addGathering(Samples& all) {
    const Attrs typed{{"dtype", DType::Float64}};
    all.add("Gather", INPUTS(s.reals({3, 2}), s.ints({2, 2}, {2, 0, 2, 2})));
    all.add("GatherV2", INPUTS(s.reals({3, 2}), s.ints({}, {1}, DType::Int64), 0));
    all.add("GatherV2", INPUTS(s.reals({2, 3, 2}), s.ints({2, 2}, {2, 0, 2, 2}), -2));
    all.add("GatherV2", INPUTS(s.reals({2, 3}), s.ints({2}, {2, 0}), s.ints({}, {1})));
    all.add("GatherV2", INPUTS(s.ints({2, 2}, {1, 2, 3, 4}), s.ints({2, 1}, {1, 0}), 1),
            {{"batch_dims", 1}});
    all.add("GatherNd", INPUTS(s.reals({2, 3, 2}), s.ints({3, 2}, {1, 2, 0, 0, 1, 2})));
    all.add("ResourceGather ResourceGatherNd",
            INPUTS(s.variedVariable({3, 2}), s.ints({3, 1}, {2, 0, 2})), typed);
    all.add("OneHot", INPUTS(s.ints({2, 2}, {0, 2, -1, 1}), 3, 1.0, 0.0), {{"axis", 1}});
}

void addScattering(Samples& all) {
    const Tensor table = tensorOf({3, 2}, {1, 2, 3, 4, 5, 6});
    all.add("ScatterUpdate ScatterAdd ScatterSub ScatterMul ScatterDiv ScatterMin ScatterMax",
            INPUTS(s.variable(table), s.ints({2}, {2, 0}), s.reals({2, 2})));
    all.add("ResourceScatterUpdate ResourceScatterAdd ResourceScatterSub ResourceScatterMul "
            "ResourceScatterDiv ResourceScatterMin ResourceScatterMax",
            INPUTS(s.resourceVariable(table), s.ints({2}, {2, 0}), s.reals({})));
    all.add("ScatterNdUpdate ScatterNdAdd ScatterNdSub",
            INPUTS(s.variable(table), s.ints({1, 2}, {2, 0}), s.reals({1})));
    all.add("ResourceScatterNdUpdate ResourceScatterNdAdd ResourceScatterNdSub",
            INPUTS(s.resourceVariable(table), s.ints({1, 1}, {2}), s.reals({1, 2})));
    all.add("ScatterNd", INPUTS(s.ints({3, 1}, {2, 0, 2}), s.reals({3, 2}), Ints{4, 2}));
    all.add("TensorScatterUpdate TensorScatterAdd TensorScatterSub",
            INPUTS(s.reals({3, 2}), s.ints({2, 2}, {2, 0, 0, 1}), s.reals({2})));
}

void addLayouts(Samples& all) {
    all.add("Tile", INPUTS(s.reals({2, 3}), Ints{3, 2}));
    all.add("BroadcastTo", INPUTS(s.reals({3, 1}), Ints{2, 3, 2}));
    all.add("InvertPermutation", INPUTS(s.ints({3}, {2, 0, 1})));
    all.add("Transpose ConjugateTranspose", INPUTS(s.reals({2, 3, 4}), Ints{2, 0, 1}));
    all.add("ReverseV2", INPUTS(s.reals({2, 3, 2}), Ints{0, -2}));
    all.add("Reverse", INPUTS(s.reals({2, 3}), tensorOf({2}, {0, 1}, DType::Bool)));
    all.add("ReverseSequence", INPUTS(s.reals({3, 4}), s.ints({3}, {4, 0, 2})), {{"seq_dim", 1}});
    all.add("Roll", INPUTS(s.reals({3, 4}), Ints{-1, 6}, Ints{0, 1}));
}

void addPadding(Samples& all) {
    all.add("Pad", INPUTS(s.reals({2, 3}), matrix({1, 0, 2, 1})));
    all.add("PadV2", INPUTS(s.reals({2, 3}), s.ints({2, 2}, {1, 0, 2, 1}), 7.0));
    for (const char* mode : {"REFLECT", "SYMMETRIC"}) {
        all.add("MirrorPad", INPUTS(s.reals({2, 3}), matrix({1, 0, 2, 1})), {{"mode", mode}});
        all.add("MirrorPadGrad", INPUTS(s.reals({3, 6}), matrix({1, 0, 2, 1})), {{"mode", mode}});
    }
    const Attrs block{{"block_size", 2}};
    all.add("SpaceToBatchND", INPUTS(s.reals({2, 5, 2}), Ints{3}, matrix({1, 0})));
    all.add("BatchToSpaceND", INPUTS(s.reals({6, 2, 2}), Ints{3}, matrix({1, 0})));
    all.add("SpaceToBatch", INPUTS(s.reals({1, 3, 2, 2}), matrix({0, 1, 1, 1})), block);
    all.add("BatchToSpace", INPUTS(s.reals({4, 2, 2, 1}), matrix({0, 1, 1, 1})), block);
    all.add("SpaceToDepth DepthToSpace", INPUTS(s.reals({1, 2, 4, 4})), block);
}

void addDiagonals(Samples& all) {
    all.add("Diag MatrixDiag MatrixDiagPart", INPUTS(s.reals({2, 3})));
    all.add("DiagPart", INPUTS(s.reals({3, 3})));
    all.add("MatrixSetDiag", INPUTS(s.reals({2, 3, 2}), s.reals({2, 2})));
    all.add("MatrixBandPart", INPUTS(s.reals({2, 3, 4}), 1, 0));
}

void addSearching(Samples& all) {
    all.add("Where", INPUTS(s.ints({2, 2}, {1, 0, 1, 1}, DType::Bool)));
    all.add("UnravelIndex", INPUTS(s.ints({3}, {5, 0, 2}), s.ints({2}, {2, 3})));
    all.add("Unique UniqueWithCounts", INPUTS(s.ints({4}, {7, 1, 7, 2})));
    all.add("ListDiff", INPUTS(s.texts({3}, {"a", "b", "c"}), s.texts({1}, {"b"})));
    all.add("LowerBound UpperBound", INPUTS(s.ints({1, 3}, {1, 4, 4}), s.ints({1, 2}, {4, 0})));
}

} // namespace

void addArraySamples(Samples& all) {
    for (const auto add : {addShapes, addJoining, addSlicing, addGathering, addScattering,
                           addLayouts, addPadding, addDiagonals, addSearching})
        add(all);
}

} // namespace flowstep::samples
