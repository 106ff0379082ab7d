#include "engine/formats/example.h"
#include "engine/ops/io/io_ops.h"
#include "engine/ops/op_support.h"

#include <algorithm>

namespace flowstep {
namespace {

/// One feature's values in each example, or in each step of a sequence. See formats::ExampleValues.
using Rows = std::vector<Tensor>;

/// Features whose outputs stand together: sparse indices, values and shapes, then the dense ones.
struct FeatureGroup {
    int firstOutput = 0;
    int sparseCount = 0;
    Strings keys; ///< The sparse ones first.
    Shapes denseShapes;
    std::vector<Tensor> defaults; ///< One per dense feature; an empty one makes it required.
    bool hasRowAxis = true;       ///< Otherwise there is one row, which is given as it is.
};

std::int64_t checkedLength(const Tensor& row, const std::string& key, DType dtype) {
    require(!row.hasValue() || row.dtype() == dtype, "Feature '{}' was written as {}, not as {}.",
            key, row.dtype(), dtype);
    return row.size();
}

void setSparse(KernelContext& k, const FeatureGroup& group, int feature, const Rows& rows) {
    const int valuesOutput = group.firstOutput + group.sparseCount + feature;
    Ints indices;
    std::int64_t longest = 0;
    for (std::int64_t row = 0; row < std::ssize(rows); ++row) {
        const auto length =
            checkedLength(rows[row], group.keys[feature], k.outputDType(valuesOutput));
        longest = std::max(longest, length);
        for (std::int64_t column = 0; column < length; ++column) {
            if (group.hasRowAxis)
                indices.push_back(row);
            indices.push_back(column);
        }
    }
    const Ints shape = group.hasRowAxis ? Ints{std::ssize(rows), longest} : Ints{longest};
    const std::int64_t count = std::ssize(indices) / std::ssize(shape);
    Tensor& values = k.allocateOutput(valuesOutput, {count});
    std::int64_t next = 0;
    for (const Tensor& row : rows) {
        if (row.size() > 0)
            copyElements(row, 0, values, next, row.size());
        next += row.size();
    }
    k.setOutput(valuesOutput - group.sparseCount,
                Tensor::vector(indices).reshaped({count, std::ssize(shape)}));
    k.setOutput(valuesOutput + group.sparseCount, Tensor::vector(shape));
}

/// The shape of one row. An open first size stretches to the longest.
Shape denseRowShape(const PartialShape& declared, const std::string& key, const Rows& rows) {
    if (declared.isFullyKnown())
        return declared.toShape();
    Shape shape = declared.dims();
    const std::int64_t stepLength = std::max<std::int64_t>(shape.from(1).elementCount(), 1);
    shape[0] = 0;
    for (const Tensor& row : rows) {
        require(row.size() % stepLength == 0,
                "Feature '{}' has {} value(s), which make no whole number of steps of shape {}.",
                key, row.size(), shape.from(1));
        shape[0] = std::max(shape[0], row.size() / stepLength);
    }
    return shape;
}

void setDense(KernelContext& k, const FeatureGroup& group, int dense, const Rows& rows) {
    const std::string& key = group.keys[group.sparseCount + dense];
    const bool isPadded = !group.denseShapes[dense].isFullyKnown();
    const Shape shape = denseRowShape(group.denseShapes[dense], key, rows);
    const std::int64_t length = shape.elementCount();
    const Tensor& fallback = group.defaults[dense];
    require(isPadded ? fallback.size() == 1 : fallback.size() == 0 || fallback.shape() == shape,
            "The default of feature '{}' has shape {}, not {}.", key, fallback.shape(),
            isPadded ? Shape() : shape);
    Tensor& output =
        k.allocateOutput(group.firstOutput + 3 * group.sparseCount + dense,
                         group.hasRowAxis ? Shape{std::ssize(rows)}.concatenated(shape) : shape);
    if (isPadded)
        fillElements(fallback, 0, output, 0, output.size());
    for (std::int64_t row = 0; row < std::ssize(rows); ++row) {
        const Tensor& values = rows[row].hasValue() || isPadded ? rows[row] : fallback;
        require(rows[row].hasValue() || isPadded || fallback.size() > 0,
                "Feature '{}' is required, but the example lacks it. Check the key, or give a "
                "default_value.",
                key);
        require(checkedLength(values, key, output.dtype()) == length || isPadded,
                "Feature '{}' has {} value(s), but its shape {} needs {}.", key, values.size(),
                shape, length);
        if (values.size() > 0)
            copyElements(values, 0, output, row * length, values.size());
    }
}

void setFeature(KernelContext& k, const FeatureGroup& group, int feature, const Rows& rows) {
    if (feature < group.sparseCount)
        setSparse(k, group, feature, rows);
    else
        setDense(k, group, feature - group.sparseCount, rows);
}

/// `rowAxis` is a scalar's shape where there is none.
void addShapes(Shapes& shapes, std::int64_t sparseCount, const Shapes& denseShapes,
               const PartialShape& rowAxis) {
    const std::int64_t rank = rowAxis.rank() + 1;
    shapes.insert(shapes.end(), sparseCount, {unknownSize, rank});
    shapes.insert(shapes.end(), sparseCount, {unknownSize});
    shapes.insert(shapes.end(), sparseCount, {rank});
    for (const PartialShape& shape : denseShapes) {
        require(shape.isFullyKnown() || (shape.hasRank() && shape.from(1).isFullyKnown()),
                "Only the first size of a feature may be open, so its shape cannot be {}.", shape);
        shapes.push_back(rowAxis.concatenated(shape));
    }
}

/// Reads a kernel's inputs from left to right.
class InputCursor {
public:
    InputCursor(const KernelContext& k, int first) : m_kernel(k), m_next(first) {}

    std::vector<Tensor> tensors(std::size_t count) {
        require(m_next + count <= m_kernel.inputCount(), "It has too few inputs for its features.");
        std::vector<Tensor> taken;
        while (taken.size() < count)
            taken.push_back(m_kernel.input(m_next++));
        return taken;
    }

    Strings keys(std::size_t count) {
        Strings taken;
        for (const Tensor& key : tensors(count))
            taken.push_back(key.item<std::string>());
        return taken;
    }

private:
    const KernelContext& m_kernel;
    int m_next;
};

FeatureGroup groupOf(const KernelContext& k, std::string_view countAttr,
                     std::string_view shapesAttr) {
    return {.sparseCount = static_cast<int>(k.attr<std::int64_t>(countAttr)),
            .denseShapes = k.attr<Shapes>(shapesAttr)};
}

void parseAll(KernelContext& k, const FeatureGroup& group) {
    k.validate();
    std::vector<Rows> columns(group.keys.size());
    for (const std::string& serialized : k.input(0).values<std::string>()) {
        Rows features = formats::parseExample(serialized, group.keys).features;
        for (std::size_t feature = 0; feature < columns.size(); ++feature)
            columns[feature].push_back(std::move(features[feature]));
    }
    for (int feature = 0; feature < std::ssize(columns); ++feature)
        setFeature(k, group, feature, columns[feature]);
}

void parseBatch(KernelContext& k) {
    FeatureGroup group = groupOf(k, "Nsparse", "dense_shapes");
    require(k.input(1).size() == 0 || k.input(1).size() == k.input(0).size(),
            "There are {} names for {} examples.", k.input(1).size(), k.input(0).size());
    InputCursor inputs(k, 2);
    group.keys = inputs.keys(group.sparseCount + group.denseShapes.size());
    group.defaults = inputs.tensors(group.denseShapes.size());
    parseAll(k, group);
}

void parseOne(KernelContext& k) {
    FeatureGroup group = groupOf(k, "num_sparse", "dense_shapes");
    group.hasRowAxis = false;
    group.keys = k.attr<Strings>("sparse_keys");
    std::ranges::copy(k.attr<Strings>("dense_keys"), std::back_inserter(group.keys));
    require(group.keys.size() == group.sparseCount + group.denseShapes.size(),
            "It needs one key per feature.");
    group.defaults = InputCursor(k, 1).tensors(group.denseShapes.size());
    parseAll(k, group);
}

void parseSequence(KernelContext& k) {
    k.validate();
    FeatureGroup context = groupOf(k, "Ncontext_sparse", "context_dense_shapes");
    FeatureGroup lists = groupOf(k, "Nfeature_list_sparse", "feature_list_dense_shapes");
    InputCursor inputs(k, 2);
    context.hasRowAxis = false;
    context.keys = inputs.keys(context.sparseCount + context.denseShapes.size());
    lists.keys = inputs.keys(lists.sparseCount + lists.denseShapes.size());
    context.defaults = inputs.tensors(context.denseShapes.size());
    lists.defaults.resize(lists.denseShapes.size());
    lists.firstOutput = 3 * context.sparseCount + static_cast<int>(context.denseShapes.size());

    require(k.input(k.inputCount() - 1).rank() == 0, "The example's name must be a scalar.");
    const auto values =
        formats::parseExample(k.input(0).item<std::string>(), context.keys, lists.keys);
    for (int feature = 0; feature < std::ssize(context.keys); ++feature)
        setFeature(k, context, feature, {values.features[feature]});
    const auto optional = k.input(1).values<std::string>();
    for (int feature = 0; feature < std::ssize(lists.keys); ++feature) {
        const std::string& key = lists.keys[feature];
        require(values.featureLists[feature] || feature < lists.sparseCount ||
                    std::ranges::find(optional, key) != optional.end(),
                "The example lacks the feature list '{}'. Check the key, or set allow_missing.",
                key);
        setFeature(k, lists, feature, values.featureLists[feature].value_or(Rows()));
    }
}

constexpr OpDef parseExampleOp{
    .type = "ParseExample",
    .explanation = "Unpacks a batch of serialized Examples into one tensor per feature.",
    .signature = "serialized: string, names: string, sparse_keys: Nsparse * string, "
                 "dense_keys: Ndense * string, dense_defaults: Tdense -> "
                 "sparse_indices: Nsparse * int64, sparse_values: sparse_types, "
                 "sparse_shapes: Nsparse * int64, dense_values: Tdense",
    .attributes = "Nsparse: int; Ndense: int; sparse_types: list({float32, int64, string}); "
                  "Tdense: list({float32, int64, string}); dense_shapes: list(shape)",
    .shape =
        [](const ShapeContext& c) {
            c.input(1).withRank(1);
            Shapes shapes;
            addShapes(shapes, c.attr<std::int64_t>("Nsparse"), c.attr<Shapes>("dense_shapes"),
                      c.input(0).withRank(1));
            return shapes;
        },
    .kernel = parseBatch,
};

constexpr OpDef parseSingleExampleOp{
    .type = "ParseSingleExample",
    .explanation = "Unpacks one serialized Example into one tensor per feature.",
    .signature = "serialized: string, dense_defaults: Tdense -> "
                 "sparse_indices: num_sparse * int64, sparse_values: sparse_types, "
                 "sparse_shapes: num_sparse * int64, dense_values: Tdense",
    .attributes = "num_sparse: int; sparse_keys: list(string); dense_keys: list(string); "
                  "sparse_types: list({float32, int64, string}); "
                  "Tdense: list({float32, int64, string}); dense_shapes: list(shape)",
    .shape =
        [](const ShapeContext& c) {
            Shapes shapes;
            addShapes(shapes, c.attr<std::int64_t>("num_sparse"), c.attr<Shapes>("dense_shapes"),
                      c.input(0).withRank(0));
            return shapes;
        },
    .kernel = parseOne,
};

constexpr OpDef parseSequenceExampleOp{
    .type = "ParseSingleSequenceExample",
    .explanation = "Unpacks one serialized SequenceExample: its context, and a row for each step.",
    .signature =
        "serialized: string, feature_list_dense_missing_assumed_empty: string, "
        "context_sparse_keys: Ncontext_sparse * string, "
        "context_dense_keys: Ncontext_dense * string, "
        "feature_list_sparse_keys: Nfeature_list_sparse * string, "
        "feature_list_dense_keys: Nfeature_list_dense * string, "
        "context_dense_defaults: Tcontext_dense, debug_name: string -> "
        "context_sparse_indices: Ncontext_sparse * int64, "
        "context_sparse_values: context_sparse_types, "
        "context_sparse_shapes: Ncontext_sparse * int64, context_dense_values: Tcontext_dense, "
        "feature_list_sparse_indices: Nfeature_list_sparse * int64, "
        "feature_list_sparse_values: feature_list_sparse_types, "
        "feature_list_sparse_shapes: Nfeature_list_sparse * int64, "
        "feature_list_dense_values: feature_list_dense_types",
    .attributes = "Ncontext_sparse: int = 0; Ncontext_dense: int = 0; "
                  "Nfeature_list_sparse: int = 0; Nfeature_list_dense: int = 0; "
                  "context_sparse_types: list({float32, int64, string}) = []; "
                  "Tcontext_dense: list({float32, int64, string}) = []; "
                  "feature_list_sparse_types: list({float32, int64, string}) = []; "
                  "feature_list_dense_types: list({float32, int64, string}) = []; "
                  "context_dense_shapes: list(shape) = []; "
                  "feature_list_dense_shapes: list(shape) = []",
    .shape =
        [](const ShapeContext& c) {
            Shapes shapes;
            addShapes(shapes, c.attr<std::int64_t>("Ncontext_sparse"),
                      c.attr<Shapes>("context_dense_shapes"), c.input(0).withRank(0));
            for (const PartialShape& step : c.attr<Shapes>("feature_list_dense_shapes"))
                require(step.isFullyKnown(), "A step of a sequence needs a known shape, not {}.",
                        step);
            addShapes(shapes, c.attr<std::int64_t>("Nfeature_list_sparse"),
                      c.attr<Shapes>("feature_list_dense_shapes"), {unknownSize});
            return shapes;
        },
    .kernel = parseSequence,
};

} // namespace

void addExampleOps(OpRegistry& registry) {
    for (const OpDef& op : {parseExampleOp, parseSingleExampleOp, parseSequenceExampleOp})
        registry.add(op);
    registry.add({"DecodeJSONExample", "Turns each Example that is written in JSON into its bytes.",
                  "json_examples: string -> binary_examples: string", "", shapeOfFirstInput,
                  [](KernelContext& k) {
                      Tensor& examples = k.allocateOutput(0, k.input(0).shape());
                      std::ranges::transform(k.input(0).values<std::string>(),
                                             examples.mutableValues<std::string>().begin(),
                                             formats::exampleOfJson);
                  },
                  noGradient});
}

} // namespace flowstep
