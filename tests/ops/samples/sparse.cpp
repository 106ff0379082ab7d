#include "tests/ops/op_sample.h"

namespace flowstep::samples {
namespace {

/// Of three entries in a tensor of the shape [2, 3].
Output indices(Scene& s) {
    return s.ints({3, 2}, {0, 1, 1, 0, 1, 2}, DType::Int64);
}

Output shuffled(Scene& s) {
    return s.ints({3, 2}, {1, 2, 0, 1, 1, 0}, DType::Int64);
}

Output others(Scene& s) {
    return s.ints({2, 2}, {0, 0, 1, 2}, DType::Int64);
}

Tensor sizes() {
    return Tensor::vector(Ints{2, 3});
}

void addArithmetic(Samples& all) {
    all.add("SparseTensorDenseMatMul", INPUTS(shuffled(s), s.reals({3}), sizes(), s.reals({3, 4})));
    all.add("SparseTensorDenseMatMul", INPUTS(shuffled(s), s.reals({3}), sizes(), s.reals({4, 2})),
            {{"adjoint_a", true}, {"adjoint_b", true}});
    all.add("SparseAdd",
            INPUTS(indices(s), s.reals({3}), sizes(), others(s), s.reals({2}), sizes(), 0.0));
    all.add("SparseAddGrad", INPUTS(s.reals({3}), indices(s), others(s), indices(s)));
    all.add("SparseSparseMaximum SparseSparseMinimum",
            INPUTS(indices(s), s.reals({3}), sizes(), others(s), s.reals({2}), sizes()));
    for (const Shape& dense : {Shape{2, 3}, Shape{3}, Shape{2, 1}})
        all.add("SparseDenseCwiseMul SparseDenseCwiseDiv SparseDenseCwiseAdd",
                INPUTS(indices(s), s.reals({3}), sizes(), s.reals(dense, 1, 2)));
    for (const bool keeps : {false, true})
        all.add("SparseReduceSum SparseReduceSumSparse SparseReduceMax SparseReduceMaxSparse",
                INPUTS(indices(s), s.reals({3}), sizes(), s.ints({1}, {-1})),
                {{"keep_dims", keeps}});
    all.add("SparseSoftmax", INPUTS(indices(s), s.reals({3}), sizes()));
    all.add("EditDistance", INPUTS(indices(s), s.ints({3}, {1, 2, 3}), sizes(), indices(s),
                                   s.ints({3}, {1, 3, 3}), Ints{3, 3}));
}

void addArrangements(Samples& all) {
    all.add("SparseToDense", INPUTS(indices(s), sizes(), s.reals({3}), s.reals({})));
    all.add("SparseToDense", INPUTS(s.ints({2}, {0, 2}), Ints{4}, s.reals({}), 0.0));
    all.add("SparseReorder", INPUTS(shuffled(s), s.reals({3}), sizes()));
    all.add("SparseConcat",
            INPUTS(Outputs{indices(s), others(s)}, Outputs{s.reals({3}), s.reals({2})},
                   Outputs(2, s.fed(sizes()))),
            {{"concat_dim", -1}});
    all.add("SparseReshape", INPUTS(indices(s), sizes(), Ints{3, 1, -1}));
    all.add("SparseSlice", INPUTS(indices(s), s.reals({3}), sizes(), Ints{0, 1}, Ints{5, 2}));
    all.add("SparseSliceGrad", INPUTS(s.reals({2}), indices(s), Ints{0, 1}, others(s)));
    all.add("SparseSplit", INPUTS(1, indices(s), s.reals({3}), sizes()), {{"num_split", 2}});
    all.add("SparseFillEmptyRows", INPUTS(shuffled(s), s.reals({3}), Ints{4, 3}, s.reals({})));
    all.add("SparseFillEmptyRowsGrad", INPUTS(s.ints({2}, {2, 0}, DType::Int64), s.reals({3})));
}

void addPacking(Samples& all) {
    const Attrs typed{{"dtype", DType::Float64}};
    const auto parts = [](Scene& s) { return Operands{indices(s), s.reals({3}), sizes()}; };
    all.addGraph("SerializeSparse DeserializeSparse", [=](Scene& s) {
        return s.op("DeserializeSparse", {s.b.op("SerializeSparse", parts(s))}, typed);
    });
    all.addGraph("SerializeManySparse DeserializeManySparse", [=](Scene& s) {
        return s.op("DeserializeManySparse", {s.b.op("SerializeManySparse", parts(s))}, typed);
    });
    all.add("AddSparseToTensorsMap", parts);
    all.addGraph("AddManySparseToTensorsMap TakeManySparseFromTensorsMap", [=](Scene& s) {
        const Output handles =
            s.b.op("AddManySparseToTensorsMap", parts(s), {{"shared_name", "kept"}});
        return s.op("TakeManySparseFromTensorsMap", {handles},
                    {{"dtype", DType::Float64}, {"shared_name", "kept"}});
    });
}

} // namespace

void addSparseSamples(Samples& all) {
    addArithmetic(all);
    addArrangements(all);
    addPacking(all);
}

} // namespace flowstep::samples
