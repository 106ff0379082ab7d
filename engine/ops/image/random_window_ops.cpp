#include "engine/ops/image/box.h"
#include "engine/ops/image/image_ops.h"
#include "engine/ops/op_support.h"

#include <cmath>

namespace flowstep {
namespace {

/// Draws windows of an image, using the random words as TensorFlow does.
class WindowSampler {
public:
    WindowSampler(const KernelContext& k, float height, float width)
        : m_random(k.session().randomStream().reserve(k.attr<std::int64_t>("max_attempts"))),
          m_height(height), m_width(width), m_aspects(rangeOf(k, "aspect_ratio_range")),
          m_areas(rangeOf(k, "area_range")) {
        require(m_areas.high <= 1, "The area_range cannot go beyond 1.");
        m_areas = {m_areas.low * width * height, m_areas.high * width * height};
    }

    /// Nothing if the shape that was drawn does not fit.
    std::optional<Box> draw() {
        const float aspect = fraction() * (m_aspects.high - m_aspects.low) + m_aspects.low;
        const float height = drawHeight(aspect);
        const float width = std::rint(height * aspect);
        if (height * width < m_areas.low || height * width > m_areas.high || width > m_width ||
            height > m_height || height <= 0 || width <= 0)
            return std::nullopt;
        const float top = below(m_height - height);
        const float left = below(m_width - width);
        return Box{top, left, top + height, left + width};
    }

private:
    struct Range {
        float low;
        float high;
    };

    static Range rangeOf(const KernelContext& k, std::string_view name) {
        const auto& ends = k.attr<Floats>(name);
        require(ends.size() == 2 && ends[0] > 0 && ends[1] > 0, "{} needs two positive numbers.",
                name);
        return {static_cast<float>(ends[0]), static_cast<float>(ends[1])};
    }

    float drawHeight(float aspect) {
        float tallest = std::rint(std::sqrt(m_areas.high / aspect));
        if (std::rint(tallest * aspect) > m_width)
            tallest = std::floor((m_width + 0.5F) / aspect);
        tallest = std::min(tallest, m_height);
        float height = std::min(std::rint(std::sqrt(m_areas.low / aspect)), tallest);
        height += height < tallest ? below(tallest - height + 1) : 0;
        // Rounding the width may have pushed the area just out of its range.
        height += height * std::rint(height * aspect) < m_areas.low ? 1 : 0;
        height -= height * std::rint(height * aspect) > m_areas.high ? 1 : 0;
        return height;
    }

    float fraction() { return std::ldexp(static_cast<float>(m_random.nextWord() & 0x7FFFFF), -23); }
    float below(float limit) {
        return limit >= 1
                   ? static_cast<float>(m_random.nextWord() % static_cast<std::uint32_t>(limit))
                   : 0;
    }

    Philox m_random;
    float m_height;
    float m_width;
    Range m_aspects;
    Range m_areas;
};

/// In whole pixels.
std::vector<Box> objectsIn(const KernelContext& k, const Box& image) {
    const Tensor& boxes = k.input(1);
    for (const float edge : boxes.values<float>())
        require(0 <= edge && edge <= 1, "The edges of a box must lie in [0, 1], not at {}.", edge);
    std::vector<Box> objects;
    for (std::int64_t row = 0; row < boxes.size() / 4; ++row) {
        const Box box = Box::at(boxes, row);
        objects.push_back({std::floor(box.top * image.bottom), std::floor(box.left * image.right),
                           std::floor(box.bottom * image.bottom),
                           std::floor(box.right * image.right)});
    }
    require(!objects.empty() || k.attr<bool>("use_image_if_no_bounding_boxes"),
            "There are no boxes. Give some, or set use_image_if_no_bounding_boxes.");
    return objects.empty() ? std::vector{image} : objects;
}

Box chooseWindow(const KernelContext& k, const Box& image) {
    const std::vector<Box> objects = objectsIn(k, image);
    const auto wanted = k.inputCount() > 2
                            ? k.input(2).item<float>()
                            : static_cast<float>(k.attr<double>("min_object_covered"));
    require(wanted >= 0, "min_object_covered cannot be {}.", wanted);
    require(k.attr<std::int64_t>("max_attempts") > 0, "max_attempts must be above 0.");
    WindowSampler sampler(k, image.bottom, image.right);
    for (auto attempts = k.attr<std::int64_t>("max_attempts"); attempts > 0; --attempts) {
        const std::optional<Box> window = sampler.draw();
        const auto isCovered = [&](const Box& object) {
            return object.area() >= 1 && window->overlap(object).area() / object.area() >= wanted;
        };
        if (window && std::ranges::any_of(objects, isCovered))
            return *window;
    }
    return image;
}

void sampleWindow(KernelContext& k) {
    k.inferShapes();
    const Tensor size = k.input(0).cast(DType::Float32);
    const Box image{0, 0, size.values<float>()[0], size.values<float>()[1]};
    require(image.area() > 0, "The image must have some pixels.");
    const auto [top, left, bottom, right] = chooseWindow(k, image);
    k.setOutput(0, Tensor::vector<float>({top, left, 0}).cast(k.outputDType(0)));
    k.setOutput(1, Tensor::vector<float>({bottom - top, right - left, -1}).cast(k.outputDType(1)));
    k.setOutput(2, Tensor::vector<float>({top / image.bottom, left / image.right,
                                          bottom / image.bottom, right / image.right})
                       .reshaped({1, 1, 4}));
}

} // namespace

void addRandomWindowOps(OpRegistry& registry) {
    OpDef op{
        .type = "SampleDistortedBoundingBoxV2",
        .explanation = "Picks a random window of an image that shows enough of one of the boxes.",
        .signature = "image_size: T, bounding_boxes: float32, min_object_covered: float32 -> "
                     "begin: T, size: T, bboxes: float32",
        .attributes = "T: {int8, int16, index, uint8}; seed: int = 0; seed2: int = 0; "
                      "aspect_ratio_range: list(float) = [0.75, 1.33]; "
                      "area_range: list(float) = [0.05, 1]; max_attempts: int = 100; "
                      "use_image_if_no_bounding_boxes: bool = false",
        .shape =
            [](const ShapeContext& c) {
                c.input(1).merged({unknownSize, unknownSize, 4});
                if (c.inputCount() > 2)
                    c.input(2).withRank(0);
                return Shapes{c.input(0).merged({3}), {3}, {1, 1, 4}};
            },
        .kernel = sampleWindow,
        .gradient = noGradient,
        .role = OpRole::Random,
    };
    registry.add(op);
    op.type = "SampleDistortedBoundingBox";
    op.signature = "image_size: T, bounding_boxes: float32 -> begin: T, size: T, bboxes: float32";
    op.attributes = "T: {int8, int16, index, uint8}; seed: int = 0; seed2: int = 0; "
                    "min_object_covered: float = 0.1; "
                    "aspect_ratio_range: list(float) = [0.75, 1.33]; "
                    "area_range: list(float) = [0.05, 1]; max_attempts: int = 100; "
                    "use_image_if_no_bounding_boxes: bool = false";
    registry.add(op);
}

} // namespace flowstep
