#include "engine/library/math/clipping.h"
#include "engine/library/math/elementwise.h"
#include "engine/library/math/products.h"
#include "engine/library/math/random.h"
#include "engine/library/math/reductions.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"

namespace flowstep::python {

using namespace library;

PYTHON_STRUCT(MatrixUse, isTransposed, isAdjoint, isSparse);
PYTHON_STRUCT(BincountOptions, weights, minLength, maxLength, dtype);

void bindMath(Api& api) {
    api.def("abs", library::abs);
    api.def("round", library::round);
    api.def("norm", norm);
    api.def("global_norm", globalNorm);
    api.def("clip_by_value", clipByValue);
    api.def("clip_by_norm", clipByNorm);
    api.def("clip_by_average_norm", clipByAverageNorm);
    api.def("clip_by_global_norm", clipByGlobalNorm);
    api.def("cast", cast);
    api.def("saturate_cast", saturateCast);
    api.def("true_divide", trueDivide);
    api.def("legacy_divide", legacyDivide);
    api.def("floor_divide", floorDivide);
    api.def("logical_xor", logicalXor);
    api.def("log_sigmoid", logSigmoid);
    api.def("add_n", addN);
    api.def("polyval", polyval);
    api.def("verify_finite", verifyFinite);
    api.def("complex", complex);
    api.def("real_part", realPart);
    api.def("imag_part", imagPart);
    api.def("angle", angle);
    api.def("conj", conj);
    api.def("matmul", matmul);
    api.def("tensordot", tensordot);
    api.def("trace", trace);
    api.def("einsum", einsum);
    api.def("random_uniform", randomUniform);
    api.def("random_normal", randomNormal);
    api.def("truncated_normal", truncatedNormal);
    api.def("random_gamma", randomGamma);
    api.def("random_poisson", randomPoisson);
    api.def("random_shuffle", randomShuffle);
    api.def("multinomial", multinomial);
    api.def("reduce", reduce);
    api.def("reduce_log_sum_exp", reduceLogSumExp);
    api.def("reduce_variance", reduceVariance);
    api.def("reduce_std", reduceStd);
    api.def("count_nonzero", countNonzero);
    api.def("bincount", bincount);
    api.def("unsorted_segment_mean", unsortedSegmentMean);
    api.def("range", range);
}

} // namespace flowstep::python
