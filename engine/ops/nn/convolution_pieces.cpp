#include "engine/ops/nn/convolution.h"
#include "engine/tensor/parallel.h"

#include <bit>

namespace flowstep::nn {
namespace {

/// The part of one image in which the output has the rows from `first` to `end`. For the input's
/// gradient it is the input's rows that are shared out, so a band also has the rows of the output
/// above it that reach into it.
ConvolutionPiece bandOf(const Convolution& whole, ConvolutionPart wanted, std::int64_t image,
                        std::int64_t first, std::int64_t end) {
    const Window& w = whole.window;
    const WindowAxis& rows = w.rows;
    const std::int64_t top = std::max<std::int64_t>(rows.place(first, 0), 0);
    const std::int64_t reach = rows.place(end - 1, 0) + rows.extent();
    std::int64_t bottom = std::min(reach, rows.input);
    if (wanted == ConvolutionPart::Input) {
        bottom = end == rows.output ? rows.input : rows.place(end, 0);
        first = std::max<std::int64_t>(first - (rows.extent() - 1) / rows.stride, 0);
    }
    ConvolutionPiece band{whole, (image * rows.input + top) * w.columns.input * w.channels,
                          (image * rows.output + first) * w.columns.output *
                              whole.outputChannels()};
    band.convolution.window.batch = 1;
    WindowAxis& part = band.convolution.window.rows;
    part.input = bottom - top;
    part.output = end - first;
    part.padBefore = top - rows.place(first, 0);
    part.padAfter = std::max<std::int64_t>(reach - bottom, 0);
    return band;
}

} // namespace

std::int64_t countPieces(const Convolution& whole, ConvolutionPart wanted) {
    constexpr double leastWork = 3e6;
    constexpr double mostPieces = 32;
    // Each piece of a filter's gradient has a whole one of its own, to be cleared and added up.
    constexpr double leastPixelsForFilter = 1024;
    const Window& w = whole.window;
    const auto pixels = static_cast<double>(w.batch * w.rows.output * w.columns.output);
    const double byWork = pixels * static_cast<double>(whole.filterSize()) / leastWork;
    const double most = wanted == ConvolutionPart::Filter
                            ? std::clamp(pixels / leastPixelsForFilter, 4.0, mostPieces)
                            : mostPieces;
    // Powers of two share out evenly among the usual numbers of cores and images.
    return static_cast<std::int64_t>(
        std::bit_floor(static_cast<std::uint64_t>(std::clamp(byWork, 1.0, most))));
}

std::vector<ConvolutionPiece> cutIntoPieces(const Convolution& whole, ConvolutionPart wanted) {
    const Window& w = whole.window;
    const std::int64_t count = countPieces(whole, wanted);
    const bool liesInImage = std::max(w.rows.padBefore, w.rows.padAfter) < w.rows.extent();
    const std::int64_t bands =
        liesInImage ? std::min(count / w.batch, w.rows.output / (2 * w.rows.extent())) : 1;
    std::vector<ConvolutionPiece> pieces;
    for (std::int64_t image = 0; bands > 1 && image < w.batch; ++image)
        for (std::int64_t band = 0; band < bands; ++band)
            pieces.push_back(bandOf(whole, wanted, image, startOfPiece(band, bands, w.rows.output),
                                    startOfPiece(band + 1, bands, w.rows.output)));
    const std::int64_t groups = bands > 1 ? 0 : std::min(count, w.batch);
    for (std::int64_t group = 0; group < groups; ++group) {
        const std::int64_t first = startOfPiece(group, groups, w.batch);
        pieces.push_back({whole, first * w.rows.input * w.columns.input * w.channels,
                          first * w.rows.output * w.columns.output * whole.outputChannels()});
        pieces.back().convolution.window.batch = startOfPiece(group + 1, groups, w.batch) - first;
    }
    return pieces;
}

void addUpShares(std::span<float* const> shares, std::int64_t size) {
    parallelFor(size, std::ssize(shares), [&](std::int64_t begin, std::int64_t end) {
        float* sum = shares.front();
        for (const float* share : shares.subspan(1)) {
#pragma omp simd
            for (std::int64_t index = begin; index < end; ++index)
                sum[index] += share[index];
        }
    });
}

} // namespace flowstep::nn
