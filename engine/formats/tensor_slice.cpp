#include "engine/formats/tensor_slice.h"

#include "engine/formats/proto/checkpoint.pb.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include <algorithm>

namespace flowstep::formats {
namespace {

bool liesWithinWhole(const TensorSlice& slice) {
    bool fits = slice.starts.size() == slice.whole.size();
    for (int axis = 0; fits && axis < slice.whole.rank(); ++axis)
        fits = slice.starts[axis] >= 0 && slice.whole[axis] >= slice.starts[axis] &&
               (slice.lengths[axis] == -1
                    ? slice.starts[axis] == 0
                    : slice.lengths[axis] >= 0 &&
                          slice.lengths[axis] <= slice.whole[axis] - slice.starts[axis]);
    return fits;
}

/// A code that sorts as the numbers do. It begins with as many ones as it has bytes, or as many
/// zeros for a negative number.
std::string orderedCodeOf(std::int64_t number) {
    const std::int64_t size = number < 0 ? ~number : number;
    int bytes = 1;
    while (bytes < 8 && size >> (7 * bytes - 1) != 0)
        ++bytes;
    const std::uint64_t code = number ^ ((std::uint64_t{1} << bytes) - 1) << 7 * bytes;
    std::string text;
    while (bytes-- > 0)
        text += static_cast<char>(code >> 8 * bytes);
    return text;
}

} // namespace

TensorSlice TensorSlice::all(const Shape& whole) {
    return {whole, Dims(whole.size(), 0), Dims(whole.size(), -1)};
}

TensorSlice TensorSlice::decode(const proto::TensorSliceProto& message, const Shape& whole) {
    TensorSlice slice{whole};
    for (const auto& extent : message.extent()) {
        slice.starts.push_back(extent.start());
        slice.lengths.push_back(extent.has_length() ? extent.length() : -1);
    }
    if (!liesWithinWhole(slice))
        fail(ErrorCode::DataLoss, "A checkpoint has a slice that lies outside the shape {}.",
             whole);
    return slice;
}

TensorSlice TensorSlice::parse(const std::string& text) {
    const auto numberIn = [&](std::string_view word) {
        std::int64_t number = 0;
        require(absl::SimpleAtoi(std::string(word), &number), "'{}' is no shape with a slice.",
                text);
        return number;
    };
    const std::vector<std::string> words = absl::StrSplit(text, ' ');
    TensorSlice slice;
    for (const std::string& word : std::span(words).first(words.size() - 1))
        slice.whole.push_back(numberIn(word));
    const std::vector<std::string> extents = absl::StrSplit(words.back(), ':');
    for (const std::string& extent : extents) {
        const std::pair<std::string, std::string> parts = absl::StrSplit(extent, ',');
        slice.starts.push_back(extent == "-" ? 0 : numberIn(parts.first));
        slice.lengths.push_back(extent == "-" ? -1 : numberIn(parts.second));
    }
    require(liesWithinWhole(slice), "The slice of '{}' lies outside its shape.", text);
    return slice;
}

void TensorSlice::encode(proto::TensorSliceProto& message) const {
    for (int axis = 0; axis < whole.rank(); ++axis) {
        auto& extent = *message.add_extent();
        extent.set_start(starts[axis]);
        if (lengths[axis] >= 0)
            extent.set_length(lengths[axis]);
    }
}

Shape TensorSlice::shape() const {
    Shape sizes = whole;
    for (int axis = 0; axis < whole.rank(); ++axis)
        sizes[axis] = lengths[axis] < 0 ? whole[axis] : lengths[axis];
    return sizes;
}

std::string TensorSlice::keyFor(const std::string& name) const {
    using namespace std::string_literals;
    std::string key = "\0"s + name + "\0\1"s;
    key += whole.empty() ? "\0"s : "\1"s + static_cast<char>(whole.size());
    for (int axis = 0; axis < whole.rank(); ++axis)
        key += orderedCodeOf(starts[axis]) + orderedCodeOf(lengths[axis]);
    return key;
}

TensorSlice TensorSlice::overlapWith(const TensorSlice& other) const {
    TensorSlice shared = *this;
    const Shape own = shape();
    const Shape others = other.shape();
    for (int axis = 0; axis < whole.rank(); ++axis) {
        shared.starts[axis] = std::max(starts[axis], other.starts[axis]);
        const std::int64_t end =
            std::min(starts[axis] + own[axis], other.starts[axis] + others[axis]);
        shared.lengths[axis] = std::max<std::int64_t>(end - shared.starts[axis], 0);
    }
    return shared;
}

void copyOverlap(const Tensor& source, const TensorSlice& from, Tensor& target,
                 const TensorSlice& to) {
    const TensorSlice shared = from.overlapWith(to);
    const Shape shape = shared.shape();
    const auto placeIn = [&](const Tensor& tensor, const TensorSlice& slice, std::int64_t element) {
        std::int64_t place = 0;
        std::int64_t stride = 1;
        for (int axis = shape.rank() - 1; axis >= 0; --axis) {
            place += (element % shape[axis] + shared.starts[axis] - slice.starts[axis]) * stride;
            element /= shape[axis];
            stride *= tensor.dim(axis);
        }
        return place;
    };
    const std::int64_t run = shape.empty() ? 1 : shape.back();
    for (std::int64_t first = 0, count = shape.elementCount(); first < count; first += run)
        copyElements(source, placeIn(source, from, first), target, placeIn(target, to, first), run);
}

} // namespace flowstep::formats
