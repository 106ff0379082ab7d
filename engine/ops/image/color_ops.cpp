#include "engine/ops/image/image_ops.h"
#include "engine/ops/op_support.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace flowstep {
namespace {

using Pixel = std::array<double, 3>;

/// A colour as a place on the colour wheel, from 0 to 1, and its weakest and strongest channels.
struct HueAndRange {
    static HueAndRange of(const Pixel& rgb) {
        const auto [low, high] = std::ranges::minmax(rgb);
        const auto strongest = std::ranges::max_element(rgb) - rgb.begin();
        const double lean = rgb[(strongest + 1) % 3] - rgb[(strongest + 2) % 3];
        const double sixths = high > low ? 2.0 * strongest + lean / (high - low) : 0;
        return {sixths / 6 + (sixths < 0 ? 1 : 0), low, high};
    }
    static HueAndRange ofHsv(const Pixel& hsv) { return {hsv[0], hsv[2] * (1 - hsv[1]), hsv[2]}; }

    Pixel hsv() const { return {hue, high > 0 ? (high - low) / high : 0, high}; }
    Pixel rgb() const {
        const auto level = [&](double share) {
            return low + (high - low) * std::clamp(share, 0.0, 1.0);
        };
        return {level(std::abs(6 * hue - 3) - 1), level(2 - std::abs(6 * hue - 2)),
                level(2 - std::abs(6 * hue - 4))};
    }

    double hue = 0;
    double low = 0;
    double high = 0;
};

/// Applies `change` to each pixel, with the amount of input 1 if there is one.
template <Pixel (*change)(const Pixel&, double)>
void mapPixels(KernelContext& k) {
    k.validate();
    require(k.input(0).dim(-1) == 3, "The images must have 3 channels, not {}.",
            k.input(0).dim(-1));
    const double amount = k.inputCount() > 1 ? k.input(1).toDouble() : 0;
    Tensor images = k.input(0).clone().cast(DType::Float64);
    const auto values = images.mutableValues<double>();
    for (auto pixel = values.begin(); pixel != values.end(); pixel += 3)
        std::ranges::copy(change({pixel[0], pixel[1], pixel[2]}, amount), pixel);
    k.setOutput(0, images.cast(k.outputDType(0)));
}

Pixel toHsv(const Pixel& rgb, double) {
    return HueAndRange::of(rgb).hsv();
}

Pixel toRgb(const Pixel& hsv, double) {
    return HueAndRange::ofHsv(hsv).rgb();
}

Pixel turnHue(const Pixel& rgb, double turns) {
    HueAndRange color = HueAndRange::of(rgb);
    color.hue += turns - std::floor(color.hue + turns);
    return color.rgb();
}

Pixel scaleSaturation(const Pixel& rgb, double factor) {
    Pixel hsv = HueAndRange::of(rgb).hsv();
    hsv[1] = std::clamp(hsv[1] * factor, 0.0, 1.0);
    return HueAndRange::ofHsv(hsv).rgb();
}

Shapes threeChannels(const ShapeContext& c) {
    const PartialShape images = c.input(0).withRankAtLeast(1);
    require(images.dim(-1) == 3 || images.dim(-1) == unknownSize,
            "The images must have 3 channels, not {}.", images.dim(-1));
    return {images.hasRank() ? images.slice(0, images.rank() - 1).concatenated({3}) : images};
}

Shapes adjustedShape(const ShapeContext& c) {
    c.input(1).withRank(0);
    return {c.input(0).withRankAtLeast(3)};
}

void scaleContrast(KernelContext& k) {
    const Shape shape = k.inferShape();
    const auto factor = static_cast<float>(k.input(1).toDouble());
    Tensor images = k.input(0).clone().cast(DType::Float32);
    const std::int64_t channels = images.dim(-1);
    const std::int64_t pixels = images.dim(-3) * images.dim(-2);
    for (std::int64_t start = 0; start < images.size(); start += pixels * channels) {
        for (std::int64_t channel = 0; channel < channels; ++channel) {
            float* values = images.mutableValues<float>().data() + start + channel;
            double sum = 0;
            for (std::int64_t pixel = 0; pixel < pixels; ++pixel)
                sum += values[pixel * channels];
            const auto mean = static_cast<float>(sum / static_cast<double>(pixels));
            for (std::int64_t pixel = 0; pixel < pixels; ++pixel)
                values[pixel * channels] = (values[pixel * channels] - mean) * factor + mean;
        }
    }
    k.setOutput(0, images.cast(k.outputDType(0)));
}

} // namespace

void addColorOps(OpRegistry& registry) {
    constexpr std::string_view floating = "T: {floating} = float32";
    constexpr std::string_view narrow = "T: {float16, float32} = float32";
    registry.add({"RGBToHSV", "Turns red, green and blue into hue, saturation and value.",
                  "images: T -> output: T", floating, threeChannels, mapPixels<toHsv>, noGradient});
    registry.add({"HSVToRGB", "Turns hue, saturation and value into red, green and blue.",
                  "images: T -> output: T", floating, threeChannels, mapPixels<toRgb>, noGradient});
    registry.add({"AdjustHue", "Turns every colour round the colour wheel.",
                  "images: T, delta: float32 -> output: T", narrow, adjustedShape,
                  mapPixels<turnHue>});
    registry.add({"AdjustSaturation", "Makes colours more vivid or more grey, by a factor.",
                  "images: T, scale: float32 -> output: T", narrow, adjustedShape,
                  mapPixels<scaleSaturation>});
    registry.add({"AdjustContrastv2",
                  "Moves pixels away from their channel's mean, or towards it, by a factor.",
                  "images: T, contrast_factor: float32 -> output: T", narrow, adjustedShape,
                  scaleContrast});
}

} // namespace flowstep
