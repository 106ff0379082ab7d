#include "engine/protocol/thumbnail.h"

#include "engine/tensor/statistics.h"

#include <array>

namespace flowstep {
namespace {

constexpr std::int64_t thumbnailSide = 16;

} // namespace

std::optional<ThumbnailSize> thumbnailSizeFor(DType dtype, const Shape& shape) {
    constexpr std::int64_t shortestSide = 8;
    const int rank = shape.rank();
    if ((rank != 3 && rank != 4) || !isReal(dtype) || shape[0] == 0)
        return std::nullopt;
    const std::int64_t channels = shape[rank - 1];
    const std::int64_t height = shape[rank - 3];
    const std::int64_t width = shape[rank - 2];
    const bool isBytes = dtype == DType::UInt8;
    // A batch of sequences, such as [32, 20, 1], has three axes too.
    const double mostOblong = rank == 3 && !isBytes ? 1.5 : 4;
    const auto [shorter, longer] = std::minmax(height, width);
    if ((channels != 1 && channels != 3 && (channels != 4 || !isBytes)) || shorter < shortestSide ||
        static_cast<double>(longer) > mostOblong * static_cast<double>(shorter))
        return std::nullopt;
    const std::int64_t stride = (longer - 1) / thumbnailSide + 1;
    return ThumbnailSize{static_cast<int>(height / stride), static_cast<int>(width / stride),
                         channels == 1 ? 1 : 3};
}

std::string thumbnailOf(const Tensor& tensor) {
    const std::optional<ThumbnailSize> size = thumbnailSizeFor(tensor.dtype(), tensor.shape());
    if (!size)
        return {};
    const std::int64_t height = tensor.dim(-3);
    const std::int64_t width = tensor.dim(-2);
    const std::int64_t channels = tensor.dim(-1);
    std::array<std::int64_t, thumbnailSide> columns{};
    for (int x = 0; x < size->width; ++x)
        columns[x] = (2 * x + 1) * width / (std::int64_t{2} * size->width);
    std::array<std::int64_t, thumbnailSide * thumbnailSide * 3> places;
    std::size_t count = 0;
    for (int y = 0; y < size->height; ++y) {
        const std::int64_t row = (2 * y + 1) * height / (std::int64_t{2} * size->height);
        for (int x = 0; x < size->width; ++x)
            for (int channel = 0; channel < size->channels; ++channel)
                places[count++] = (row * width + columns[x]) * channels + channel;
    }
    std::array<double, places.size()> reals;
    gatherReals(tensor, std::span(places).first(count), reals);

    // The tensor's own range is known, and that of its first picture would take another pass.
    const Statistics& range = *cachedStatisticsOf(tensor);
    const double least = range.least;
    const double scale = 255.5 / (range.greatest - least);
    std::string pixels(count, '\0');
    char* const out = pixels.data();
    for (std::size_t index = 0; index < count; ++index) {
        const double level = (reals[index] - least) * scale;
        out[index] = static_cast<char>(static_cast<int>(level >= 0 && level < 256 ? level : 0));
    }
    return pixels;
}

} // namespace flowstep
