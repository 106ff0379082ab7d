#pragma once

#include "engine/graph/shape_context.h"

#include <algorithm>

namespace flowstep::nn {

/// How a filter or pooling window slides along one axis. Before a run, `input`, `size` and
/// `output` may be unknown, and then the padding means nothing.
struct WindowAxis {
    std::int64_t input = 0;
    std::int64_t size = 1;
    std::int64_t stride = 1;
    std::int64_t dilation = 1;
    std::int64_t padBefore = 0;
    std::int64_t padAfter = 0;
    std::int64_t output = 0;

    /// Works out the output, and for SAME padding, which keeps the size, the padding too.
    void fit(bool keepsSize, bool isRunning);
    /// From the first tap to the last.
    std::int64_t extent() const { return (size - 1) * dilation + 1; }
    /// Where in the input one tap of the window lies at one of its positions.
    std::int64_t place(std::int64_t position, std::int64_t tap) const {
        return position * stride - padBefore + tap * dilation;
    }
    /// The taps from `firstTap` up to `endTap` lie in the input, and the others in the padding.
    std::int64_t firstTap(std::int64_t position) const { return tapsBefore(position, 0); }
    std::int64_t endTap(std::int64_t position) const { return tapsBefore(position, input); }

    bool operator==(const WindowAxis&) const = default;

private:
    std::int64_t tapsBefore(std::int64_t position, std::int64_t limit) const {
        const std::int64_t distance = limit - place(position, 0);
        return std::clamp<std::int64_t>(
            dilation == 1 ? distance : (distance + dilation - 1) / dilation, 0, size);
    }
};

/// A window over a batch of images, whose shapes here all have the channels last.
struct Window {
    /// Reads and checks the node's strides, padding and dilations for the rows and columns.
    Window(const ShapeContext& c, const PartialShape& images, std::int64_t height,
           std::int64_t width);

    Dims inputShape() const { return {batch, rows.input, columns.input, channels}; }
    Dims outputShape(std::int64_t depth) const {
        return {batch, rows.output, columns.output, depth};
    }

    /// Calls `visit(input pixel, tap)` for each tap that lies in the image. Pixels are numbered
    /// through the whole batch, and taps row by row.
    template <class Visit>
    void forTaps(std::int64_t outputPixel, Visit visit) const {
        const std::int64_t line = outputPixel / columns.output;
        const std::int64_t column = outputPixel % columns.output;
        const std::int64_t image = line / rows.output;
        const std::int64_t row = line % rows.output;
        const std::int64_t firstColumnTap = columns.firstTap(column);
        const std::int64_t endColumnTap = columns.endTap(column);
        for (std::int64_t y = rows.firstTap(row), end = rows.endTap(row); y < end; ++y) {
            const std::int64_t start = (image * rows.input + rows.place(row, y)) * columns.input;
            for (std::int64_t x = firstColumnTap; x < endColumnTap; ++x)
                visit(start + columns.place(column, x), y * columns.size + x);
        }
    }

    bool operator==(const Window&) const = default;

    std::int64_t batch;
    WindowAxis rows;
    WindowAxis columns;
    std::int64_t channels;
};

/// An attribute such as `strides` or `ksize`, which has a number for each axis.
struct AxisSettings {
    AxisSettings(const Node& node, std::string_view attribute);

    std::int64_t batch;
    std::int64_t rows;
    std::int64_t columns;
    std::int64_t channels;
};

} // namespace flowstep::nn
