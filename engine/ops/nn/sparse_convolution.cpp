#include "engine/ops/nn/convolution.h"
#include "engine/ops/nn/vector.h"
#include "engine/tensor/parallel.h"
#include "engine/tensor/statistics.h"

#include <bit>
#include <cstring>

// A 2 by 2 max pool passes a gradient to one element in four, and a ReLU to fewer still. Each of
// those adds a multiple of one filter to a patch of the input's gradient, and a multiple of that
// patch of the input to the filter's gradient. In a padded image, a row of a patch is one run.
namespace flowstep::nn {
namespace {

constexpr std::int64_t runLanes = 16;

/// An element of the output's gradient that is not zero, and where the run that it scales begins.
struct Term {
    std::int32_t start;
    float factor;
};

/// Adds the terms to so many vectors of the target, which stay in registers meanwhile.
template <class Lanes, int count>
void addToVectors(float* target, const float* runs, std::span<const Term> terms) {
    constexpr std::int64_t width = sizeof(Lanes) / sizeof(float);
    Lanes sums[count];
#pragma GCC unroll 16
    for (int index = 0; index < count; ++index)
        std::memcpy(&sums[index], target + index * width, sizeof(Lanes));
    for (const Term term : terms) {
#pragma GCC unroll 16
        for (int index = 0; index < count; ++index) {
            Lanes run;
            std::memcpy(&run, runs + term.start + index * width, sizeof run);
            sums[index] += term.factor * run;
        }
    }
#pragma GCC unroll 16
    for (int index = 0; index < count; ++index)
        std::memcpy(target + index * width, &sums[index], sizeof(Lanes));
}

/// Lists of terms, each of which belongs to one place of a target.
struct TermLists {
    TermLists(std::int64_t count, std::int64_t longest)
        : stride(longest | 1), terms(std::make_unique_for_overwrite<Term[]>(count * stride)),
          sizes(count), places(count) {}

    std::int64_t stride; ///< Odd, so that the lists spread over the sets of the cache.
    std::unique_ptr<Term[]> terms;
    std::vector<std::int32_t> sizes;
    std::vector<std::int64_t> places;
};

/// Takes the runs in segments of the most vectors that fit, and all lists for each segment.
template <class Lanes, int count, int... fewer>
void addSegments(float* target, const float* runs, std::int64_t length, const TermLists& lists) {
    constexpr std::int64_t segment = count * sizeof(Lanes) / sizeof(float);
    for (; length >= segment; length -= segment, target += segment, runs += segment)
        for (std::size_t list = 0; list < lists.sizes.size(); ++list)
            if (const auto size = static_cast<std::size_t>(lists.sizes[list]); size > 0)
                addToVectors<Lanes, count>(target + lists.places[list], runs,
                                           {&lists.terms[list * lists.stride], size});
    if constexpr (sizeof...(fewer) > 0)
        addSegments<Lanes, fewer...>(target, runs, length, lists);
}

FLOWSTEP_FUSED void addTerms(float* target, const float* runs, std::int64_t length,
                             const TermLists& lists) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f"))
        return addSegments<Vector<float, 64>, 12, 10, 6, 3, 1>(target, runs, length, lists);
#endif
    addSegments<Vector<float, 32>, 12, 10, 6, 2>(target, runs, length, lists);
}

/// A convolution in bands of the output's rows, which are small enough for the cache.
class SparseGradient {
public:
    SparseGradient(const Convolution& convolution, const Tensor& gradient)
        : m_convolution(convolution), m_window(convolution.window), m_filters(convolution.filters),
          m_gradient(gradient.values<float>().data()),
          m_run(m_window.columns.size * m_window.channels), m_patch(m_window.rows.size * m_run),
          m_line(paddedSize(m_window.columns) * m_window.channels),
          m_bandRows(std::clamp<std::int64_t>(pixelsInBand / m_window.columns.output, 1,
                                              m_window.rows.output)) {}

    /// So that a term can hold its start.
    bool isSmallEnough() const {
        return std::max(paddedSize(m_window.rows) * m_line, m_patch * m_filters) <= INT32_MAX;
    }

    void findInput(const float* filter, float* input) const {
        Tensor byFilter(DType::Float32, {m_filters, m_patch});
        float* filters = byFilter.mutableValues<float>().data();
        transpose(filter, m_patch, m_filters, filters);
        forGroups(ConvolutionPart::Input, [&](auto, std::int64_t first, std::int64_t end) {
            Tensor room(DType::Float32, {paddedSize(m_window.rows), m_line});
            const std::span padded = room.mutableValues<float>();
            TermLists lists(m_bandRows * m_window.columns.output, m_filters);
            for (std::int64_t image = first; image < end; ++image) {
                std::ranges::fill(padded, 0.0F);
                for (std::int64_t row = 0; row < m_window.rows.output; row += m_bandRows) {
                    listByPixel(image, row, lists);
                    for (std::int64_t tap = 0; tap < m_window.rows.size; ++tap)
                        addTerms(&padded[tap * m_window.rows.dilation * m_line],
                                 filters + tap * m_run, m_run, lists);
                }
                for (std::int64_t row = 0; row < m_window.rows.input; ++row)
                    std::copy_n(&padded[startInPadded(row)], rowSize(),
                                input + startOf(image, row));
            }
        });
    }

    void findFilter(const float* input, float* filter) const {
        const std::int64_t groups = groupCount(ConvolutionPart::Filter);
        Tensor allShares(DType::Float32, {groups, m_filters, m_patch});
        std::vector<float*> shares(groups);
        forGroups(ConvolutionPart::Filter, [&](auto group, std::int64_t first, std::int64_t end) {
            float* share = &allShares.mutableValues<float>()[group * m_filters * m_patch];
            std::fill_n(shares[group] = share, m_filters * m_patch, 0.0F);
            Tensor room = Tensor::zeros(DType::Float32, {paddedSize(m_window.rows), m_line});
            const std::span padded = room.mutableValues<float>();
            TermLists lists(m_filters, m_bandRows * m_window.columns.output);
            for (std::int64_t image = first; image < end; ++image) {
                for (std::int64_t row = 0; row < m_window.rows.input; ++row)
                    std::copy_n(input + startOf(image, row), rowSize(),
                                &padded[startInPadded(row)]);
                for (std::int64_t row = 0; row < m_window.rows.output; row += m_bandRows) {
                    listByFilter(image, row, lists);
                    for (std::int64_t tap = 0; tap < m_window.rows.size; ++tap)
                        addTerms(share + tap * m_run,
                                 &padded[tap * m_window.rows.dilation * m_line], m_run, lists);
                }
            }
        });
        addUpShares(shares, m_filters * m_patch);
        transpose(shares.front(), m_filters, m_patch, filter);
    }

private:
    static constexpr std::int64_t pixelsInBand = 256;

    static std::int64_t paddedSize(const WindowAxis& axis) {
        return axis.padBefore + axis.input + axis.padAfter;
    }
    static void transpose(const float* matrix, std::int64_t rows, std::int64_t columns,
                          float* transposed) {
        parallelFor(columns, rows, [=](std::int64_t begin, std::int64_t end) {
            for (std::int64_t top = 0; top < rows; top += runLanes)
                for (std::int64_t column = begin; column < end; ++column)
                    for (std::int64_t row = top; row < std::min(top + runLanes, rows); ++row)
                        transposed[column * rows + row] = matrix[row * columns + column];
        });
    }

    std::int64_t rowSize() const { return m_window.columns.input * m_window.channels; }
    std::int64_t startOf(std::int64_t image, std::int64_t row) const {
        return (image * m_window.rows.input + row) * rowSize();
    }
    std::int64_t startInPadded(std::int64_t row) const {
        return (m_window.rows.padBefore + row) * m_line +
               m_window.columns.padBefore * m_window.channels;
    }

    std::int64_t groupCount(ConvolutionPart wanted) const {
        return std::min(countPieces(m_convolution, wanted), m_window.batch);
    }
    /// Calls `body(group, first image, end image)` as pieces.
    void forGroups(ConvolutionPart wanted, auto body) const {
        const std::int64_t groups = groupCount(wanted);
        forEachPiece(groups, [&](std::int64_t group) {
            body(group, startOfPiece(group, groups, m_window.batch),
                 startOfPiece(group + 1, groups, m_window.batch));
        });
    }

    /// Calls `visit(its gradients, the start of its patch)` for each pixel of a band.
    void forPixels(std::int64_t image, std::int64_t firstRow, auto visit) const {
        const WindowAxis& rows = m_window.rows;
        const WindowAxis& columns = m_window.columns;
        const float* gradients =
            m_gradient + (image * rows.output + firstRow) * columns.output * m_filters;
        for (std::int64_t row = firstRow; row < std::min(firstRow + m_bandRows, rows.output); ++row)
            for (std::int64_t column = 0; column < columns.output; ++column, gradients += m_filters)
                visit(gradients,
                      row * rows.stride * m_line + column * columns.stride * m_window.channels);
    }

    // These write each term, and count it only if it is not zero. A branch would be mispredicted.

    void listByPixel(std::int64_t image, std::int64_t firstRow, TermLists& lists) const {
        std::ranges::fill(lists.sizes, 0);
        std::int64_t list = 0;
        forPixels(image, firstRow, [&](const float* gradients, std::int64_t patchStart) {
            Term* const terms = &lists.terms[list * lists.stride];
            std::int32_t size = 0;
            for (std::int64_t filter = 0; filter < m_filters; ++filter) {
                terms[size] = {static_cast<std::int32_t>(filter * m_patch), gradients[filter]};
                size += int{isNonZero(gradients[filter])};
            }
            lists.places[list] = patchStart;
            lists.sizes[list++] = size;
        });
    }

    void listByFilter(std::int64_t image, std::int64_t firstRow, TermLists& lists) const {
        std::vector<Term*> ends(m_filters);
        for (std::int64_t filter = 0; filter < m_filters; ++filter)
            ends[filter] = &lists.terms[filter * lists.stride];
        forPixels(image, firstRow, [&](const float* gradients, std::int64_t patchStart) {
            for (Term*& end : ends) {
                const float gradient = *gradients++;
                *end = {static_cast<std::int32_t>(patchStart), gradient};
                end += int{isNonZero(gradient)};
            }
        });
        for (std::int64_t filter = 0; filter < m_filters; ++filter) {
            lists.places[filter] = filter * m_patch;
            lists.sizes[filter] =
                static_cast<std::int32_t>(ends[filter] - &lists.terms[filter * lists.stride]);
        }
    }

    static bool isNonZero(float real) { return std::bit_cast<std::uint32_t>(real) << 1 != 0; }

    const Convolution& m_convolution;
    const Window& m_window;
    std::int64_t m_filters;
    const float* m_gradient;
    // In elements: a row of a patch, a patch, and a row of a padded image.
    std::int64_t m_run;
    std::int64_t m_patch;
    std::int64_t m_line;
    std::int64_t m_bandRows;
};

/// By an even sample.
bool isMostlyZeros(std::span<const float> elements) {
    constexpr std::int64_t stretches = 31;
    constexpr std::int64_t longestStretch = 256;
    constexpr double densestWorthIt = 0.3;
    const std::int64_t length = std::min(longestStretch, std::ssize(elements) / stretches);
    std::int64_t nonZeros = 0;
    for (std::int64_t index = 0; index < stretches; ++index)
        for (const float element :
             elements.subspan(startOfPiece(index, stretches, std::ssize(elements)), length))
            nonZeros += int{element != 0};
    return static_cast<double>(nonZeros) < densestWorthIt * static_cast<double>(stretches * length);
}

} // namespace

bool convolveSparseGradient(const Convolution& convolution, ConvolutionPart wanted,
                            ConvolutionTensors& tensors) {
    // With smaller patches, to list the terms costs what they save. Pieces are whole images.
    constexpr std::int64_t smallestPatch = 256;
    constexpr std::int64_t fewestImages = 4;
    const Window& w = convolution.window;
    const SparseGradient gradient(convolution, tensors.output);
    const Tensor& other = wanted == ConvolutionPart::Input ? tensors.filter : tensors.input;
    if (convolution.isDepthwise || w.channels % runLanes != 0 || w.columns.dilation != 1 ||
        convolution.filterSize() < smallestPatch * convolution.filters || w.batch < fewestImages ||
        !gradient.isSmallEnough() || !isMostlyZeros(tensors.output.values<float>()) ||
        !isAllFinite(other))
        return false;
    float* result = tensors[wanted].mutableValues<float>().data();
    if (wanted == ConvolutionPart::Input)
        gradient.findInput(other.values<float>().data(), result);
    else
        gradient.findFilter(other.values<float>().data(), result);
    return true;
}

} // namespace flowstep::nn
