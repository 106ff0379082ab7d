#include "engine/ops/math/matrix_product.h"
#include "engine/ops/nn/convolution.h"
#include "engine/tensor/parallel.h"

namespace flowstep::nn {
namespace {

/// Adds to an image what one tap and channel contribute from some rows of the output.
FLOWSTEP_VECTORISED void addShares(const Window& w, std::int64_t tap, std::int64_t firstRow,
                                   std::int64_t endRow, const float* shares, float* channel) {
    const std::int64_t offset = w.columns.place(0, tap % w.columns.size);
    const auto columnsBefore = [&](std::int64_t limit) {
        return std::clamp<std::int64_t>((limit - offset + w.columns.stride - 1) / w.columns.stride,
                                        0, w.columns.output);
    };
    const std::int64_t first = columnsBefore(0);
    const std::int64_t end = columnsBefore(w.columns.input);
    const std::int64_t step = w.columns.stride * w.channels;
    for (std::int64_t row = firstRow; row < endRow; ++row, shares += w.columns.output) {
        const std::int64_t place = w.rows.place(row, tap / w.columns.size);
        if (place < 0 || place >= w.rows.input)
            continue;
        const std::int64_t start = (place * w.columns.input + offset) * w.channels;
        if (step == 1) {
#pragma omp simd
            for (std::int64_t column = first; column < end; ++column)
                channel[start + column] += shares[column];
        } else {
            for (std::int64_t column = first; column < end; ++column)
                channel[start + column * step] += shares[column];
        }
    }
}

} // namespace

void spreadToFewChannels(const Convolution& convolution, ConvolutionTensors& tensors) {
    constexpr std::int64_t pixelsInCache = 1024;
    const Window& w = convolution.window;
    const std::int64_t planes = w.rows.size * w.columns.size * w.channels;
    const std::int64_t band = std::max<std::int64_t>(pixelsInCache / w.columns.output, 1);
    const std::int64_t imageSize = tensors.input.size() / w.batch;
    const float* filter = tensors.filter.values<float>().data();
    const float* gradient = tensors.output.values<float>().data();
    float* images = tensors.input.mutableValues<float>().data();
    const std::int64_t cost = planes * w.rows.output * w.columns.output;
    parallelFor(w.batch, cost, [&](std::int64_t first, std::int64_t last) {
        std::vector<float> shares(planes * band * w.columns.output);
        for (std::int64_t image = first; image < last; ++image) {
            std::fill_n(images + image * imageSize, imageSize, 0.0F);
            for (std::int64_t row = 0; row < w.rows.output; row += band) {
                const std::int64_t endRow = std::min(row + band, w.rows.output);
                const std::int64_t pixels = (endRow - row) * w.columns.output;
                const std::int64_t start = (image * w.rows.output + row) * w.columns.output;
                multiplyMatrices(filter, gradient + start * convolution.filters, shares.data(),
                                 {planes, convolution.filters, pixels, false, true});
                for (std::int64_t plane = 0; plane < planes; ++plane)
                    addShares(w, plane / w.channels, row, endRow, shares.data() + plane * pixels,
                              images + image * imageSize + plane % w.channels);
            }
        }
    });
}

} // namespace flowstep::nn
