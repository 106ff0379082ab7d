#include "tests/ops/op_sample.h"

namespace flowstep::samples {

void addQuantizationSamples(Samples& all) {
    for (const char* mode : {"MIN_COMBINED", "MIN_FIRST", "SCALED"})
        all.add("Dequantize", INPUTS(s.fed(Tensor(DType::QUInt8, {2, 3})), -1.0, 2.0),
                {{"mode", mode}});
    all.add("FakeQuantWithMinMaxArgs", INPUTS(s.floats({2, 3})));
    all.add("FakeQuantWithMinMaxVars", INPUTS(s.floats({2, 3}), -1.0, 2.0));
    all.add("FakeQuantWithMinMaxVarsPerChannel",
            INPUTS(s.floats({3, 2}), tensorOf({2}, {-1, 0}, DType::Float32),
                   tensorOf({2}, {1, 2}, DType::Float32)));
}

} // namespace flowstep::samples
