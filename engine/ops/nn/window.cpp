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

void fit(WindowAxis& axis, bool keepsSize, bool isRunning) {
    require(axis.size != 0 && axis.size <= maxSetting, "A window cannot have size {}.", axis.size);
    const std::int64_t span = (axis.size - 1) * axis.dilation + 1;
    if (axis.input == unknownSize || (axis.size == unknownSize && !keepsSize)) {
        axis.output = unknownSize;
    } else if (keepsSize) {
        axis.output = axis.input / axis.stride + (axis.input % axis.stride != 0);
        const std::int64_t padding =
            std::max<std::int64_t>(0, (axis.output - 1) * axis.stride + span - axis.input);
        axis.padBefore = padding / 2;
        axis.padAfter = padding - axis.padBefore;
    } else {
        const std::int64_t padded = axis.input + axis.padBefore + axis.padAfter;
        // In a run, a window that is only a little too large gives an empty result.
        axis.output = (padded - span + axis.stride) / axis.stride;
        require(isRunning ? axis.output >= 0 : padded >= span,
                "Negative dimension size: a window that spans {} does not fit into {}. Use a "
                "smaller window, a larger input or SAME padding.",
                span, padded);
    }
}

} // namespace

Window::Window(const ShapeContext& c, const PartialShape& images, std::int64_t height,
               std::int64_t width)
    : batch(images.dim(0)), rows{images.dim(1), height}, columns{images.dim(2), width},
      channels(images.dim(3)) {
    const Node& node = c.node();
    const AxisSettings strides(node, "strides");
    rows.stride = strides.rows;
    columns.stride = strides.columns;
    if (node.op->findAttr("dilations") != nullptr) {
        const AxisSettings dilations(node, "dilations");
        rows.dilation = dilations.rows;
        columns.dilation = dilations.columns;
    }
    const auto& padding = node.attr<std::string>("padding");
    if (padding == "EXPLICIT")
        readExplicitPadding(node, rows, columns);
    else if (node.op->findAttr("explicit_paddings") != nullptr)
        require(node.attr<Ints>("explicit_paddings").empty(),
                "explicit_paddings go only with the padding EXPLICIT, not with {}.", padding);
    fit(rows, padding == "SAME", c.isRunning());
    fit(columns, padding == "SAME", c.isRunning());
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
