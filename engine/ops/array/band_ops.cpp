#include "engine/ops/array/array_support.h"

// The diagonal ops of TensorFlow 2, which work on a band of neighbouring diagonals.
namespace flowstep {
namespace {

/// The diagonals from `lowest` to `highest`, of which 0 is the main one and 1 lies above it.
/// Packed, they are rows of one length, with the highest first.
struct Band {
    explicit Band(const Ints& limits) {
        require(limits.size() == 1 || (limits.size() == 2 && limits[0] <= limits[1]),
                "k must be one diagonal, or the lowest and the highest.");
        lowest = limits.front();
        highest = limits.back();
    }

    /// How many last axes of a packed tensor belong to one matrix.
    int packedAxes() const { return lowest == highest ? 1 : 2; }
    std::int64_t longest(std::int64_t rows, std::int64_t columns) const {
        return rows == unknownSize || columns == unknownSize
                   ? unknownSize
                   : std::min(rows + std::min<std::int64_t>(highest, 0),
                              columns - std::max<std::int64_t>(lowest, 0));
    }

    PartialShape packedShape(const PartialShape& matrices) const {
        const std::int64_t rows = matrices.dim(-2);
        const std::int64_t columns = matrices.dim(-1);
        require((rows == unknownSize || -rows < lowest || lowest == 0) &&
                    (columns == unknownSize || highest < columns || highest == 0),
                "Matrices of shape {} lack the diagonals {} to {}.", matrices, lowest, highest);
        const Dims packed{highest - lowest + 1, longest(rows, columns)};
        return matrices.slice(0, matrices.rank() - 2)
            .concatenated(PartialShape(packed).from(2 - packedAxes()));
    }

    /// Copies the band from the packed form into the matrices, or the other way.
    void copy(const Node& node, Tensor& packed, Tensor& matrices, bool unpacks) const {
        // "RIGHT_LEFT" puts the short diagonals above the main one to the right of their rows.
        const auto* align = std::get_if<std::string>(node.attrs.find("align"));
        const std::int64_t rows = matrices.dim(-2);
        const std::int64_t columns = matrices.dim(-1);
        const std::int64_t width = packed.dim(-1);
        const std::int64_t count = matrices.size() > 0 ? matrices.size() / rows / columns : 0;
        for (std::int64_t index = highest; index >= lowest && count > 0; --index) {
            const std::int64_t length = Band({index}).longest(rows, columns);
            const bool isRight = align != nullptr && (index > 0 ? align->starts_with("RIGHT")
                                                                : align->ends_with("RIGHT"));
            const View line{{count, length},
                            {(highest - lowest + 1) * width, 1},
                            (highest - index) * width + (isRight ? width - length : 0)};
            const View diagonal{{count, length},
                                {rows * columns, columns + 1},
                                index < 0 ? -index * columns : index};
            unpacks ? copyView(packed, line, matrices, diagonal)
                    : copyView(matrices, diagonal, packed, line);
        }
    }

    std::int64_t lowest;
    std::int64_t highest;
};

Shapes matricesOfBandShape(const ShapeContext& c) {
    const auto limits = c.ints(1);
    const auto givenRows = array::scalarInput(c, 2);
    const auto givenColumns = array::scalarInput(c, 3);
    if (!limits || !givenRows || !givenColumns || !c.input(0).hasRank())
        return {PartialShape()};
    const Band band(*limits);
    const PartialShape packed = c.input(0).withRankAtLeast(band.packedAxes());
    const PartialShape batch = packed.slice(0, packed.rank() - band.packedAxes());
    if (packed.dim(-1) == unknownSize)
        return {batch.concatenated(PartialShape::ofRank(2))};
    const std::int64_t fewestRows = packed.dim(-1) - std::min<std::int64_t>(band.highest, 0);
    const std::int64_t fewestColumns = packed.dim(-1) + std::max<std::int64_t>(band.lowest, 0);
    const bool isSquare = *givenRows < 0 && *givenColumns < 0;
    const std::int64_t side = std::max(fewestRows, fewestColumns);
    const PartialShape matrices = batch.concatenated({isSquare         ? side
                                                      : *givenRows < 0 ? fewestRows
                                                                       : *givenRows,
                                                      isSquare            ? side
                                                      : *givenColumns < 0 ? fewestColumns
                                                                          : *givenColumns});
    band.packedShape(matrices).merged(packed);
    return {matrices};
}

Shapes bandOfMatricesShape(const ShapeContext& c) {
    const PartialShape matrices = c.input(0).withRankAtLeast(2);
    const auto limits = c.ints(1);
    return {limits && matrices.hasRank() ? Band(*limits).packedShape(matrices) : PartialShape()};
}

void makeMatricesOfBand(KernelContext& k) {
    Tensor packed = k.input(0);
    Tensor matrices = filledWith(k.input(4), k.inferShape());
    Band(k.input(1).toInts()).copy(k.node(), packed, matrices, true);
    k.setOutput(0, std::move(matrices));
}

void takeBand(KernelContext& k) {
    Tensor matrices = k.input(0);
    Tensor packed = filledWith(k.input(2), k.inferShape());
    Band(k.input(1).toInts()).copy(k.node(), packed, matrices, false);
    k.setOutput(0, std::move(packed));
}

void replaceBand(KernelContext& k) {
    const Band band(k.input(2).toInts());
    Tensor packed = k.input(1);
    band.packedShape(PartialShape(k.input(0).shape()).withRankAtLeast(2)).merged(packed.shape());
    Tensor matrices = k.input(0).clone();
    band.copy(k.node(), packed, matrices, true);
    k.setOutput(0, std::move(matrices));
}

} // namespace

void addBandOps(OpRegistry& registry) {
    const auto addVersions = [&](OpDef op, std::string_view withAlignment) {
        registry.add(op);
        op.type = withAlignment;
        op.attributes =
            "T: type; align: string {LEFT_RIGHT, RIGHT_LEFT, LEFT_LEFT, RIGHT_RIGHT} = RIGHT_LEFT";
        registry.add(op);
    };
    addVersions(
        {"MatrixDiagV2", "Makes matrices that have the given diagonals.",
         "diagonal: T, k: int32, num_rows: int32, num_cols: int32, padding_value: T -> output: T",
         "T: type", matricesOfBandShape, makeMatricesOfBand},
        "MatrixDiagV3");
    addVersions({"MatrixDiagPartV2", "Takes some diagonals out of matrices.",
                 "input: T, k: int32, padding_value: T -> diagonal: T", "T: type",
                 bandOfMatricesShape, takeBand},
                "MatrixDiagPartV3");
    addVersions({"MatrixSetDiagV2", "Gives matrices with some diagonals replaced.",
                 "input: T, diagonal: T, k: int32 -> output: T", "T: type", shapeOfFirstInput,
                 replaceBand},
                "MatrixSetDiagV3");
}

} // namespace flowstep
