#pragma once

#include "engine/tensor/error.h"

// An inlined vector is copied with its spare room, which GCC takes for a read of uninitialised
// values. GCC forgets this exception in a precompiled header, so the header must be in none.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized" // NOLINT: Clang does not know it.
#include <absl/container/inlined_vector.h>
#pragma GCC diagnostic pop

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace flowstep {

using Dims = absl::InlinedVector<std::int64_t, 4>;

/// The sizes of a tensor that exists.
class Shape : public Dims {
public:
    using Dims::Dims;
    Shape() = default;
    Shape(Dims dims) : Dims(std::move(dims)) {}
    explicit Shape(std::span<const std::int64_t> dims) : Dims(dims.begin(), dims.end()) {}

    int rank() const { return static_cast<int>(size()); }
    /// Fails on a negative size, and on a product that overflows.
    std::int64_t elementCount() const;
    /// The axes from `first` up to, but not including, `last`.
    Shape slice(int first, int last) const { return {begin() + first, begin() + last}; }
    Shape from(int first) const { return slice(first, rank()); }
    Shape concatenated(const Shape& tail) const;
};

inline constexpr std::int64_t unknownSize = -1;
/// As in TensorFlow.
inline constexpr int maxRank = 254;

/// What is known of a shape before a run: perhaps not the rank, perhaps not every size.
class PartialShape {
public:
    /// Unknown rank. Note that `PartialShape{}` is this, and not a scalar.
    PartialShape() = default;
    PartialShape(Dims dims) : m_dims(std::move(dims)) {}
    PartialShape(const Shape& shape) : m_dims(shape) {}
    PartialShape(std::initializer_list<std::int64_t> dims) : m_dims(Dims(dims)) {}
    static PartialShape scalar() { return {Dims()}; }
    /// Fails past `maxRank`: a rank may be a size that a file merely claims.
    static PartialShape ofRank(std::int64_t rank);

    bool hasRank() const { return m_dims.has_value(); }
    /// -1 when unknown.
    int rank() const { return m_dims ? static_cast<int>(m_dims->size()) : -1; }
    /// Needs a known rank.
    const Dims& dims() const { return m_dims.value(); }
    /// A negative axis counts from the end. With an unknown rank every size is unknown.
    std::int64_t dim(int axis) const;
    bool isFullyKnown() const;
    /// `unknownSize` unless fully known.
    std::int64_t elementCount() const;
    /// Needs a fully known shape.
    Shape toShape() const;

    bool isCompatibleWith(const PartialShape& other) const;
    /// All that either knows. Fails where they contradict each other.
    PartialShape merged(const PartialShape& other) const;
    /// Only what both agree on.
    PartialShape relaxed(const PartialShape& other) const;
    /// Fails if the rank is known to be another.
    PartialShape withRank(std::int64_t rank) const;
    PartialShape withRankAtLeast(int rank) const;
    PartialShape slice(int first, int last) const;
    PartialShape from(int first) const { return slice(first, rank()); }
    PartialShape concatenated(const PartialShape& tail) const;

    bool operator==(const PartialShape&) const = default;

private:
    std::optional<Dims> m_dims;
};

/// The one size that two possibly unknown sizes describe. Fails if they differ.
std::int64_t mergeSizes(std::int64_t a, std::int64_t b);
/// Maps an axis in [-rank, rank) to [0, rank), and fails on any other.
int normalizeAxis(std::int64_t axis, int rank);
/// NumPy's broadcasting. Fails on sizes that cannot fit.
PartialShape broadcastShapes(const PartialShape& a, const PartialShape& b);

/// As in "[2, 3]", "[?, 3]" and "<unknown>".
std::string toString(const Shape& shape);
std::string toString(const PartialShape& shape);

} // namespace flowstep

template <>
struct fmt::formatter<flowstep::Shape> : flowstep::ToStringFormatter {};
template <>
struct fmt::formatter<flowstep::PartialShape> : flowstep::ToStringFormatter {};
