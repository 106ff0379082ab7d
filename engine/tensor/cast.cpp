#include "engine/tensor/dispatch.h"
#include "engine/tensor/tensor.h"

#include <algorithm>
#include <limits>

namespace flowstep {
namespace {

/// Out of range is undefined in C++; this gives what x86-64, and so TensorFlow, does.
template <class To>
To truncate(double value) {
    if (std::is_same_v<To, std::uint64_t> && value >= 0x1p63 && value < 0x1p64)
        return static_cast<To>(static_cast<std::uint64_t>(value));
    using Wide = std::conditional_t<sizeof(To) < 4 || std::is_same_v<To, std::int32_t>,
                                    std::int32_t, std::int64_t>;
    constexpr auto lowest = std::numeric_limits<Wide>::min();
    const bool fits = value >= static_cast<double>(lowest) && value < -static_cast<double>(lowest);
    return static_cast<To>(fits ? static_cast<Wide>(value) : lowest);
}

template <class To, class From>
To convert(From value) {
    if constexpr (std::is_same_v<From, Half>)
        return convert<To>(static_cast<float>(value));
    else if constexpr (isComplexType<From> && isComplexType<To>)
        return To(value);
    else if constexpr (isComplexType<From>)
        return convert<To>(value.real());
    else if constexpr (isComplexType<To>)
        return To(static_cast<typename To::value_type>(value));
    else if constexpr (std::is_floating_point_v<From> && std::is_integral_v<To> &&
                       !std::is_same_v<To, bool>)
        return truncate<To>(value);
    else
        return static_cast<To>(value);
}

} // namespace

Tensor Tensor::cast(DType dtype) const {
    if (dtype == this->dtype())
        return *this;
    if (byteWidth(dtype) == 0 || byteWidth(this->dtype()) == 0)
        fail(ErrorCode::Unimplemented, "There is no cast from {} to {}.", this->dtype(), dtype);
    Tensor result(dtype, shape());
    dispatch(PlainTypes{}, this->dtype(), [&]<class From>() {
        dispatch(PlainTypes{}, dtype, [&]<class To>() {
            std::ranges::transform(values<From>(), result.mutableValues<To>().begin(),
                                   [](From value) { return convert<To>(value); });
        });
    });
    return result;
}

} // namespace flowstep
