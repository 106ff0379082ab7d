#include "engine/ops/array/strided_view.h"
#include "engine/ops/math/math_ops.h"
#include "engine/ops/math/signal/fourier.h"
#include "engine/ops/op_support.h"

namespace flowstep {
namespace {

/// What the name of an op, such as IRFFT2D, says of it.
struct Transform {
    explicit Transform(std::string_view type)
        : isInverse(type.starts_with('I')), isReal(type.find('R') != std::string_view::npos),
          axes(type.ends_with('D') ? type[type.size() - 2] - '0' : 1) {}

    bool isInverse;
    bool isReal; ///< The signal is, so only half of its spectrum is spelt out.
    int axes;
};

std::int64_t binsOfRealSignal(std::int64_t length) {
    return length <= 0 ? length : length / 2 + 1;
}

Shapes transformedShape(const ShapeContext& c) {
    const Transform transform(c.node().type());
    const PartialShape input = c.input(0).withRankAtLeast(transform.axes);
    if (!transform.isReal || !input.hasRank())
        return {input};
    c.input(1).merged({transform.axes});
    Dims lengths = c.valueAsShape(1).withRank(transform.axes).dims();
    if (!transform.isInverse)
        lengths.back() = binsOfRealSignal(lengths.back());
    return {input.slice(0, input.rank() - transform.axes).concatenated(lengths)};
}

/// A copy of the start of each axis, with zeros where the tensor is too short.
Tensor cutOrPadded(const Tensor& tensor, const Shape& shape) {
    Tensor result = Tensor::zeros(tensor.dtype(), shape);
    View from = View::of(tensor.shape());
    View to = View::of(shape);
    for (int axis = 0; axis < shape.rank(); ++axis)
        from.shape[axis] = to.shape[axis] = std::min(shape[axis], tensor.dim(axis));
    copyView(tensor, from, result, to);
    return result;
}

/// With `mirrors`, the second half of each line is first filled in from the first.
void transformAlong(Tensor& tensor, int axis, bool isInverse, bool mirrors) {
    const std::int64_t length = tensor.dim(axis);
    const std::int64_t stride = tensor.shape().from(axis + 1).elementCount();
    FourierTransform transform(length);
    std::vector<Complex128> line(length);
    for (std::int64_t number = 0; number < tensor.size() / length; ++number) {
        Complex128* start =
            &tensor
                 .mutableValues<Complex128>()[number / stride * stride * length + number % stride];
        for (std::int64_t index = 0; index < length; ++index)
            line[index] = mirrors && 2 * index > length ? std::conj(line[length - index])
                                                        : start[index * stride];
        isInverse ? transform.inverse(line) : transform.forward(line);
        for (std::int64_t index = 0; index < length; ++index)
            start[index * stride] = line[index];
    }
}

void transformInput(KernelContext& k) {
    const Transform transform(k.node().type());
    const Shape result = k.inferShape();
    Shape whole = result;
    if (transform.isReal) {
        const Ints lengths = k.input(1).toInts();
        whole.back() = lengths.back();
        for (int axis = -transform.axes; axis < 0; ++axis) {
            const std::int64_t length = lengths[lengths.size() + axis];
            const std::int64_t needed =
                transform.isInverse && axis == -1 ? binsOfRealSignal(length) : length;
            require(length >= 0 && (k.input(0).dim(axis) >= needed || k.input(0).dim(axis) == 0),
                    "An fft_length of {} does not suit an input of shape {}.", length,
                    k.input(0).shape());
        }
    }
    Tensor values = cutOrPadded(k.input(0).cast(DType::Complex128), whole);
    for (int axis = whole.rank() - transform.axes; axis < whole.rank() && values.size() > 0; ++axis)
        transformAlong(values, axis, transform.isInverse,
                       transform.isReal && transform.isInverse && axis == whole.rank() - 1);
    k.setOutput(0, cutOrPadded(values, result).cast(k.outputDType(0)));
}

constexpr std::array complexTransforms{"FFT", "FFT2D", "FFT3D", "IFFT", "IFFT2D", "IFFT3D"};
constexpr std::array realTransforms{"RFFT", "RFFT2D", "RFFT3D", "IRFFT", "IRFFT2D", "IRFFT3D"};

OpDef fourierOp(std::string_view type, std::string_view signature, std::string_view attributes) {
    return {type,
            Transform(type).isInverse ? "Puts a signal together again from its frequencies."
                                      : "Takes a signal apart into its frequencies.",
            signature,
            attributes,
            transformedShape,
            transformInput};
}

} // namespace

void addFourierOps(OpRegistry& registry) {
    for (const char* type : complexTransforms)
        registry.add(fourierOp(type, "input: Tcomplex -> output: Tcomplex",
                               "Tcomplex: {complex} = complex64"));
    for (const char* type : realTransforms)
        registry.add(fourierOp(type,
                               Transform(type).isInverse
                                   ? "input: complex64, fft_length: int32 -> output: float32"
                                   : "input: float32, fft_length: int32 -> output: complex64",
                               {}));
}

void redeclareFourierOps(OpRegistry& registry) {
    for (const char* type : realTransforms)
        registry.redeclare(
            type, "Treal: {float32, float64} = float32; Tcomplex: {complex} = complex64",
            Transform(type).isInverse ? "input: Tcomplex, fft_length: int32 -> output: Treal"
                                      : "input: Treal, fft_length: int32 -> output: Tcomplex");
}

} // namespace flowstep
