#include "engine/tensor/statistics.h"

#include "engine/tensor/dispatch.h"
#include "engine/tensor/parallel.h"
#include "engine/tensor/subnormals.h"

#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <vector>

namespace flowstep {
namespace {

/// A block fits into the fastest cache, and a float still adds up its elements well.
constexpr std::int64_t tallyBlock = 2048;
constexpr std::size_t laneBytes = 32;
constexpr std::uint32_t checksumFactor = 0x9E3779B1;

/// The statistics of some elements, in a form that can be added up.
struct Tally {
    double least = HUGE_VAL;
    double greatest = -HUGE_VAL;
    double sum = 0;
    double squares = 0;
    std::int64_t zeros = 0;
    std::int64_t nans = 0;
    std::int64_t nonFinite = 0;
    std::uint32_t checksum = 0;

    void add(double real) {
        zeros += int{real == 0};
        nans += int{std::isnan(real)};
        if (!std::isfinite(real)) {
            ++nonFinite;
            return;
        }
        least = std::min(least, real);
        greatest = std::max(greatest, real);
        sum += real;
        squares += real * real;
    }
    void add(const Tally& other) {
        least = std::min(least, other.least);
        greatest = std::max(greatest, other.greatest);
        sum += other.sum;
        squares += other.squares;
        zeros += other.zeros;
        nans += other.nans;
        nonFinite += other.nonFinite;
        checksum = checksum * checksumFactor + other.checksum;
    }
};

/// Fletcher's two sums, for each lane.
class LaneChecksum {
public:
    void add(const void* lanes) {
        Words words;
        std::memcpy(&words, lanes, sizeof words);
        m_sum += words;
        m_weighted += m_sum;
    }
    std::uint32_t endWith(std::span<const std::byte> rest) const {
        std::uint32_t checksum = 0;
        for (std::size_t lane = 0; lane < laneBytes / sizeof checksum; ++lane)
            checksum =
                (checksum * checksumFactor + m_sum[lane]) * checksumFactor + m_weighted[lane];
        for (const std::byte byte : rest)
            checksum = checksum * checksumFactor + std::to_integer<std::uint32_t>(byte);
        return checksum;
    }

private:
    using Words [[gnu::vector_size(laneBytes)]] = std::uint32_t;

    Words m_sum{};
    Words m_weighted{};
};

/// Floats are taken to be finite, which is quicker; their caller checks the sums. Doubles are
/// sorted out.
template <class Real>
FLOWSTEP_VECTORISED Tally tallyReals(const Real* reals, std::int64_t count) {
    using Lanes [[gnu::vector_size(laneBytes)]] = Real;
    constexpr int width = laneBytes / sizeof(Real);
    constexpr Real infinity = std::numeric_limits<Real>::infinity();
    const Lanes zero{};
    Lanes least = zero + infinity;
    Lanes greatest = zero - infinity;
    Lanes sum{};
    Lanes squares{};
    // A comparison that holds gives -1.
    decltype(zero == sum) zeros{};
    auto nans = zeros;
    auto finite = zeros;
    LaneChecksum checksum;
    const std::int64_t whole = count - count % width;
    for (std::int64_t index = 0; index < whole; index += width) {
        Lanes x;
        std::memcpy(&x, reals + index, sizeof x);
        checksum.add(&x);
        zeros -= x == zero;
        Lanes low = x;
        Lanes high = x;
        if constexpr (std::is_same_v<Real, double>) {
            const auto isFinite = x * 0 == zero;
            finite -= isFinite;
            nans += (x <= zero + infinity) + 1;
            low = isFinite ? x : least;
            high = isFinite ? x : greatest;
            x = isFinite ? x : zero;
        }
        least = low < least ? low : least;
        greatest = high > greatest ? high : greatest;
        sum += x;
        squares += x * x;
    }
    Tally tally;
    for (int lane = 0; lane < width; ++lane)
        tally.add({least[lane], greatest[lane], sum[lane], squares[lane], zeros[lane], nans[lane],
                   std::is_same_v<Real, double> ? whole / width - finite[lane] : 0});
    for (std::int64_t index = whole; index < count; ++index)
        tally.add(reals[index]);
    tally.checksum = checksum.endWith(std::as_bytes(std::span(reals + whole, reals + count)));
    return tally;
}

FLOWSTEP_VECTORISED std::uint32_t checksumOfBlock(std::span<const std::byte> bytes) {
    LaneChecksum checksum;
    for (; bytes.size() >= laneBytes; bytes = bytes.subspan(laneBytes))
        checksum.add(bytes.data());
    return checksum.endWith(bytes);
}

template <class Real, class T>
FLOWSTEP_VECTORISED void widen(const T* numbers, std::int64_t count, Real* reals) {
    for (std::int64_t index = 0; index < count; ++index)
        reals[index] = static_cast<Real>(numbers[index]);
}

template <class Real, class T>
Tally tallyAs(std::span<const T> numbers) {
    if constexpr (std::is_same_v<Real, T>) {
        return tallyReals(numbers.data(), std::ssize(numbers));
    } else {
        std::array<Real, tallyBlock> reals;
        widen(numbers.data(), std::ssize(numbers), reals.data());
        Tally tally = tallyReals(reals.data(), std::ssize(numbers));
        tally.checksum = checksumOfBlock(std::as_bytes(numbers));
        return tally;
    }
}

template <class T>
Tally tallyOneBlock(std::span<const T> numbers) {
    constexpr double leastSquared = 1e-15; // A float cannot hold the square of much less.
    std::optional<Tally> tally;
    if constexpr (std::is_same_v<T, float> || sizeof(T) < sizeof(float)) {
        tally = tallyAs<float>(numbers);
        const double reach = std::max(-tally->least, tally->greatest);
        if (!std::isfinite(tally->squares) || (reach > 0 && reach < leastSquared))
            tally.reset();
    }
    if (!tally)
        tally = tallyAs<double>(numbers);
    return *tally;
}

template <class T>
Tally tallyBlocks(std::span<const T> numbers) {
    const std::int64_t count = std::ssize(numbers);
    if (count <= tallyBlock)
        return tallyOneBlock(numbers);
    std::vector<Tally> blocks((count + tallyBlock - 1) / tallyBlock);
    parallelFor(std::ssize(blocks), 4 * tallyBlock, [&](std::int64_t begin, std::int64_t end) {
        for (std::int64_t start = begin * tallyBlock; start < end * tallyBlock; start += tallyBlock)
            blocks[start / tallyBlock] =
                tallyOneBlock(numbers.subspan(start, std::min(tallyBlock, count - start)));
    });
    Tally all;
    for (const Tally& block : blocks)
        all.add(block);
    return all;
}

Tally tallyOf(const Tensor& tensor) {
    Tally tally;
    if (tensor.dtype() == DType::String) {
        for (const std::string& text : tensor.values<std::string>())
            tally.add(static_cast<double>(text.size()));
        return tally;
    }
    dispatch(PlainTypes{}, tensor.dtype(), [&]<class T>() {
        const std::span numbers = tensor.values<T>();
        if constexpr (isComplexType<T>)
            tally = tallyBlocks(
                std::span(reinterpret_cast<const typename T::value_type*>(numbers.data()),
                          2 * numbers.size()));
        else
            tally = tallyBlocks(numbers);
    });
    return tally;
}

std::string histogramOf(const Tensor& tensor, double least, double greatest) {
    // Steps of the golden ratio spread evenly, and fall in with the length of no axis.
    constexpr std::uint64_t goldenStep = 0x9E3779B9;
    const std::int64_t count = std::min<std::int64_t>(tensor.size(), Statistics::sampleCount);
    std::array<std::int64_t, Statistics::sampleCount> places;
    std::array<double, Statistics::sampleCount> reals;
    const std::int64_t size = tensor.size();
    for (std::int64_t index = 0; index < count; ++index)
        places[index] =
            count == size
                ? index
                : static_cast<std::int64_t>((index * goldenStep >> 8 & 0xFFFFFF) * size >> 24);
    gatherReals(tensor, std::span(places).first(count), reals);

    // Halved, as the whole range may be more than a double holds.
    const double halfRange = greatest / 2 - least / 2;
    const bool isFlat =
        !std::isnormal(halfRange) || !std::isfinite(Statistics::binCount / halfRange);
    const double scale = isFlat ? 0 : Statistics::binCount / halfRange;
    const double offset = isFlat ? Statistics::binCount / 2.0 : 0;
    std::array<int, Statistics::binCount> bins{};
    const auto binOf = [&](double real) -> int& {
        return bins[std::clamp(static_cast<int>((real / 2 - least / 2) * scale + offset), 0,
                               Statistics::binCount - 1)];
    };
    for (const double real : std::span(reals).first(count))
        if (std::isfinite(real))
            ++binOf(real);
    // The sample may have missed the extremes.
    for (const double end : {least, greatest})
        binOf(end) = std::max(binOf(end), 1);
    std::string histogram;
    for (const int bin : bins)
        histogram += static_cast<char>(bin);
    return histogram;
}

FLOWSTEP_VECTORISED bool areFinite(std::span<const float> reals) {
    // Adding 1 to an exponent of all ones carries into the sign.
    constexpr std::uint32_t exponentBits = 0x7F800000;
    constexpr std::uint32_t exponentUnit = 0x00800000;
    std::uint32_t carries = 0;
    for (const float real : reals)
        carries |= (std::bit_cast<std::uint32_t>(real) & exponentBits) + exponentUnit;
    return carries >> 31 == 0;
}

} // namespace

Statistics statisticsOf(const Tensor& tensor) {
    if (!tensor.hasValue() || isHandle(tensor.dtype()))
        return {};
    [[maybe_unused]] const SubnormalsAsZero rounding;
    const Tally tally = tallyOf(tensor);
    Statistics found{.zeros = tally.zeros,
                     .nans = tally.nans,
                     .infinities = tally.nonFinite - tally.nans,
                     .checksum = tally.checksum};
    const std::int64_t finite =
        tensor.size() * (isComplex(tensor.dtype()) ? 2 : 1) - tally.nonFinite;
    if (finite == 0)
        return found;
    found.least = tally.least;
    found.greatest = tally.greatest;
    found.mean = tally.sum / static_cast<double>(finite);
    found.norm = std::sqrt(tally.squares);
    if (isReal(tensor.dtype()))
        found.histogram = histogramOf(tensor, found.least, found.greatest);
    return found;
}

const std::shared_ptr<const Statistics>& cachedStatisticsOf(const Tensor& tensor) {
    std::shared_ptr<const Statistics>& known = tensor.buffer()->notes.statistics;
    if (known == nullptr)
        known = std::make_shared<const Statistics>(statisticsOf(tensor));
    return known;
}

bool isAllFinite(const Tensor& tensor) {
    if (!isFloating(tensor.dtype()))
        return true;
    if (const auto& known = tensor.buffer()->notes.statistics)
        return known->nans + known->infinities == 0;
    return tensor.dtype() == DType::Float32 ? areFinite(tensor.values<float>())
                                            : tallyOf(tensor).nonFinite == 0;
}

bool isReal(DType dtype) {
    return isFloating(dtype) || isInteger(dtype) || dtype == DType::Bool;
}

void gatherReals(const Tensor& tensor, std::span<const std::int64_t> places,
                 std::span<double> reals) {
    dispatch(PlainTypes{}, tensor.dtype(), [&]<class T>() {
        if constexpr (!isComplexType<T>) {
            const std::span numbers = tensor.values<T>();
            std::ranges::transform(places, reals.begin(), [&](std::int64_t place) {
                return static_cast<double>(numbers[place]);
            });
        }
    });
}

} // namespace flowstep
