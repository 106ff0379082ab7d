#pragma once

#include "engine/protocol/ids.h"

#include <string>
#include <vector>

// Events of the curves that show how training goes. Their `iteration` counts the runs that train,
// from 1. For a summary it is the step that the program has given.
namespace flowstep::event {

using CurveId = int;

enum class CurveKind : std::uint8_t {
    Loss,
    Rate,
    Fetched,          ///< By a run that trains.
    FetchedElsewhere, ///< By any other run, such as one on test data.
    WeightNorm,
    GradientNorm,
    UpdateRatio,
    DeadShare,
    SaturatedShare,
    WeightHistogram,
    SummaryScalar,
    SummaryHistogram,
    SummaryImage,
};

struct CurveAdded {
    CurveId curve = noId;
    CurveKind kind = CurveKind::Loss;
    std::string name;
    std::string folder; ///< Of a summary.
    /// What it measures, first. For a layer, its other nodes follow.
    std::vector<NodeRef> nodes;

    static constexpr int tag = 50;
    using Fields = FieldList<Field<1, &CurveAdded::curve>, Field<2, &CurveAdded::kind>,
                             Field<3, &CurveAdded::name>, Field<4, &CurveAdded::folder>,
                             Field<5, &CurveAdded::nodes>>;
};

struct PointAdded {
    CurveId curve = noId;
    std::int64_t iteration = 0;
    double value = 0;

    static constexpr int tag = 51;
    using Fields = FieldList<Field<1, &PointAdded::curve>, Field<2, &PointAdded::iteration>,
                             Field<3, &PointAdded::value>>;
};

struct HistogramAdded {
    static constexpr int binCount = 32;

    CurveId curve = noId;
    std::int64_t iteration = 0;
    double least = 0;
    double greatest = 0;
    std::string bins; ///< A byte for each bin of equal width. The fullest has 255.

    static constexpr int tag = 52;
    using Fields = FieldList<Field<1, &HistogramAdded::curve>, Field<2, &HistogramAdded::iteration>,
                             Field<3, &HistogramAdded::least>, Field<4, &HistogramAdded::greatest>,
                             Field<5, &HistogramAdded::bins>>;
};

struct ImageAdded {
    CurveId curve = noId;
    std::int64_t iteration = 0;
    std::string encoded; ///< A PNG or JPEG file.

    static constexpr int tag = 53;
    using Fields = FieldList<Field<1, &ImageAdded::curve>, Field<2, &ImageAdded::iteration>,
                             Field<3, &ImageAdded::encoded>>;
};

} // namespace flowstep::event
