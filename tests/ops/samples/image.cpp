#include "tests/ops/op_sample.h"

namespace flowstep::samples {
namespace {

Output photo(Scene& s) {
    return s.fed(Tensor::zeros(DType::UInt8, {3, 5, 3}));
}

Output boxes(Scene& s, const Shape& shape) {
    return s.fed(tensorOf(shape, {0.1, 0.2, 0.9, 0.7, 0, 0.5, 1, 1}, DType::Float32));
}

void addResizing(Samples& all) {
    constexpr std::string_view differentiable =
        "ResizeBilinear ResizeNearestNeighbor ResizeBicubic";
    all.add(differentiable, INPUTS(s.floats({2, 3, 4, 2}), Ints{5, 3}));
    all.add(differentiable, INPUTS(s.reals({1, 3, 4, 1}), s.ints({2}, {2, 7})),
            {{"align_corners", true}});
    all.add(differentiable, INPUTS(s.floats({1, 3, 4, 1}), Ints{5, 3}),
            {{"half_pixel_centers", true}});
    all.add("ResizeArea", INPUTS(s.floats({2, 3, 4, 2}), Ints{5, 3}));
    all.add("ResizeBilinearGrad ResizeBicubicGrad",
            INPUTS(s.floats({1, 5, 3, 2}), s.floats({1, 3, 4, 2})));
    all.add("ResizeNearestNeighborGrad", INPUTS(s.floats({1, 5, 3, 2}), Ints{3, 4}));
}

} // namespace

void addImageSamples(Samples& all) {
    addResizing(all);
    all.add("EncodeJpeg EncodePng", INPUTS(photo(s)));
    all.add("DecodeJpeg ExtractJpegShape", INPUTS(s.b.op("EncodeJpeg", {photo(s)})));
    all.add("DecodePng", INPUTS(s.b.op("EncodePng", {photo(s)})), {{"channels", 4}});
    all.add("RGBToHSV HSVToRGB", INPUTS(s.floats({2, 3}, 0, 1)));
    all.add("AdjustHue AdjustSaturation AdjustContrastv2", INPUTS(s.floats({2, 2, 3}, 0, 1), 0.3));
    all.add("DrawBoundingBoxes", INPUTS(s.floats({1, 4, 4, 3}), boxes(s, {1, 2, 4})));
    all.add("DrawBoundingBoxesV2",
            INPUTS(s.floats({1, 4, 4, 3}), boxes(s, {1, 2, 4}), s.floats({2, 4})));
    all.add("CropAndResize",
            INPUTS(s.floats({2, 3, 4, 1}), boxes(s, {2, 4}), s.ints({2}, {1, 0}), Ints{2, 3}));
    all.add("CropAndResizeGradImage",
            INPUTS(s.floats({2, 2, 3, 1}), boxes(s, {2, 4}), s.ints({2}, {1, 0}), Ints{2, 3, 4, 1}),
            {{"T", DType::Float32}});
    all.add("CropAndResizeGradBoxes", INPUTS(s.floats({2, 2, 3, 1}), s.floats({2, 3, 4, 1}),
                                             boxes(s, {2, 4}), s.ints({2}, {1, 0})));
    all.add("NonMaxSuppression", INPUTS(boxes(s, {2, 4}), s.floats({2}), 2));
    all.add("NonMaxSuppressionV2", INPUTS(boxes(s, {2, 4}), s.floats({2}), 2, 0.5));
    all.add("NonMaxSuppressionV3 NonMaxSuppressionV4",
            INPUTS(boxes(s, {2, 4}), s.floats({2}), 2, 0.5, -1.0));
    all.add("NonMaxSuppressionV5", INPUTS(boxes(s, {2, 4}), s.floats({2}), 3, 0.5, -1.0, 0.0),
            {{"pad_to_max_output_size", true}});
    all.add("SampleDistortedBoundingBox", INPUTS(s.ints({3}, {40, 30, 3}), boxes(s, {1, 2, 4})),
            {{"seed", 1}});
    all.add("SampleDistortedBoundingBoxV2",
            INPUTS(s.ints({3}, {40, 30, 3}), boxes(s, {1, 2, 4}), 0.1), {{"seed", 1}});
}

} // namespace flowstep::samples
