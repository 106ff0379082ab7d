#include "engine/ops/nn/window.h"

#include "engine/graph/signature.h"
#include "engine/ops/nn/kernel_support.h"

#include <limits>

namespace flowstep::nn {
namespace {

/// Keeps the products of two settings from overflowing.
constexpr std::int64_t maxSetting = std::numeric_limits<std::int32_t>::max();

void readExplicitPadding(const Node& node, WindowAxis& rows, WindowAxis& columns) {
    const auto& pads = node.attr<Ints>("explicit_paddings");
    require(pads.size() == 8, "Explicit padding needs two numbers for each of the four axes.");
    for (const std::int64_t pad : pads)
        require(0 <= pad && pad <= maxSetting, "An image cannot be padded by {}.", pad);
    const bool isFirst = hasChannelsFirst(node);
    const std::size_t channels = isFirst ? 2 : 6;
    require(pads[0] + pads[1] + pads[channels] + pads[channels + 1] == 0,
            "Only rows and columns can be padded.");
    const std::int64_t* next = &pads[isFirst ? 4 : 2];
    for (WindowAxis* axis : {&rows, &columns}) {
        axis->padBefore = *next++;
        axis->padAfter = *next++;
    }
}

} // namespace

void WindowAxis::fit(bool keepsSize, bool isRunning) {
    require(size != 0 && size <= maxSetting, "A window cannot have size {}.", size);
    const std::int64_t span = extent();
    if (input == unknownSize || (size == unknownSize && !keepsSize)) {
        output = unknownSize;
    } else if (keepsSize) {
        output = input / stride + (input % stride != 0);
        const std::int64_t padding =
            std::max<std::int64_t>(0, (output - 1) * stride + span - input);
        padBefore = padding / 2;
        padAfter = padding - padBefore;
    } else {
        const std::int64_t padded = input + padBefore + padAfter;
        // In a run, a window that is only a little too large gives an empty result.
        output = (padded - span + stride) / stride;
        require(isRunning ? output >= 0 : padded >= span,
                "Negative dimension size: a window that spans {} does not fit into {}. Use a "
                "smaller window, a larger input or SAME padding.",
                span, padded);
    }
}

Window::Window(const ShapeContext& c, const PartialShape& images, std::int64_t height,
               std::int64_t width)
    : batch(images.dim(0)), rows{images.dim(1), height}, columns{images.dim(2), width},
      channels(images.dim(3)) {
    const Node& node = c.node();
    const AxisSettings strides(node, "strides");
    rows.stride = strides.rows;
    columns.stride = strides.columns;
    for (const char* spacing : {"dilations", "rates"}) {
        if (node.op->findAttr(spacing) == nullptr)
            continue;
        const AxisSettings dilations(node, spacing);
        rows.dilation = dilations.rows;
        columns.dilation = dilations.columns;
    }
    const auto& padding = node.attr<std::string>("padding");
    if (padding == "EXPLICIT")
        readExplicitPadding(node, rows, columns);
    else if (node.op->findAttr("explicit_paddings") != nullptr)
        require(node.attr<Ints>("explicit_paddings").empty(),
                "explicit_paddings go only with the padding EXPLICIT, not with {}.", padding);
    rows.fit(padding == "SAME", c.isRunning());
    columns.fit(padding == "SAME", c.isRunning());
}

AxisSettings::AxisSettings(const Node& node, std::string_view attribute) {
    const auto& values = node.attr<Ints>(attribute);
    require(values.size() == 4, "{} needs 4 numbers, one for each axis, not {}.", attribute,
            values.size());
    for (const std::int64_t value : values)
        require(0 < value && value <= maxSetting, "{} cannot hold {}.", attribute, value);
    const PartialShape ordered = toChannelsLast(node, Dims(values.begin(), values.end()));
    batch = ordered.dim(0);
    rows = ordered.dim(1);
    columns = ordered.dim(2);
    channels = ordered.dim(3);
}

} // namespace flowstep::nn
