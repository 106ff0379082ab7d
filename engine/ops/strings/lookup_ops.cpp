#include "engine/ops/array/strided_view.h"
#include "engine/ops/strings/string_support.h"
#include "engine/tensor/tensor_text.h"

#include <unordered_map>

namespace flowstep {
namespace {

/// A dictionary that is filled once, and then only read.
class Table : public Resource {
public:
    explicit Table(const Node& node) : m_node(node) {}

    void fill(const Tensor& keys, const Tensor& values) {
        requireDTypes(keys.dtype(), values.dtype());
        require(keys.size() > 0, "Table {} needs at least one key.", m_node.name);
        if (m_values.hasValue())
            fail(ErrorCode::FailedPrecondition, "Table {} is initialized already.", m_node.name);
        std::unordered_map<std::string, std::int64_t> positions;
        for (std::int64_t index = 0; index < keys.size(); ++index) {
            const std::int64_t first =
                positions.try_emplace(bytesAt(keys, index), index).first->second;
            if (bytesAt(values, first) != bytesAt(values, index))
                fail(ErrorCode::FailedPrecondition, "The key {} has two values, {} and {}.",
                     elementText(keys, index), elementText(values, first),
                     elementText(values, index));
        }
        m_positions = std::move(positions);
        m_values = values.clone();
    }

    Tensor find(const Tensor& keys, const Tensor& fallback) const {
        requireDTypes(keys.dtype(), fallback.dtype());
        require(fallback.rank() == 0, "The default value must be a scalar, not of shape {}.",
                fallback.shape());
        if (!m_values.hasValue())
            fail(ErrorCode::FailedPrecondition,
                 "Table {} is not initialized. Run tf.tables_initializer() first.", m_node.name);
        Tensor result = filledWith(fallback, keys.shape());
        for (std::int64_t index = 0; index < keys.size(); ++index)
            if (const auto found = m_positions.find(bytesAt(keys, index));
                found != m_positions.end())
                copyElements(m_values, found->second, result, index, 1);
        return result;
    }

    std::int64_t size() const { return std::ssize(m_positions); }

    void requireDTypes(DType keys, DType values) const {
        const auto keyType = m_node.attr<DType>("key_dtype");
        const auto valueType = m_node.attr<DType>("value_dtype");
        require(keys == keyType && values == valueType, "Table {} maps {} to {}, not {} to {}.",
                m_node.name, keyType, valueType, keys, values);
    }

private:
    const Node& m_node;
    std::unordered_map<std::string, std::int64_t> m_positions;
    Tensor m_values;
};

Table& tableOf(const KernelContext& k) {
    return k.input(0).resourceAs<Table>();
}

/// The pairs for which TensorFlow has a table.
bool canMap(DType keys, DType values) {
    using enum DType;
    const bool isNumber = values == Float32 || values == Float64 || values == Int32;
    if (keys == Int32)
        return isNumber || values == String;
    return (keys == Int64 || keys == String) &&
           (isNumber || values == Int64 || values == String || (keys == String && values == Bool));
}

void openTable(KernelContext& k) {
    const auto keys = k.attr<DType>("key_dtype");
    const auto values = k.attr<DType>("value_dtype");
    require(canMap(keys, values), "A table cannot map {} to {}.", keys, values);
    k.state<Table>(k.node()).requireDTypes(keys, values);
    k.setOutput(0, Tensor::handle(k.session().ownResource()));
}

constexpr OpDef tableOp{
    .type = "HashTableV2",
    .explanation = "Gives the handle of a table that maps keys to values.",
    .signature = "-> table_handle: resource",
    .attributes = "container: string =; shared_name: string =; use_node_name_sharing: bool = "
                  "false; key_dtype: type; value_dtype: type",
    .shape = scalarShapes,
    .kernel = openTable,
    .gradient = noGradient,
    .role = OpRole::Handle,
};

constexpr OpDef fillTableOp{
    .type = "LookupTableImportV2",
    .explanation = "Fills a table with its keys and values.",
    .signature = "table_handle: resource, keys: Tin, values: Tout ->",
    .attributes = "Tin: type; Tout: type",
    .shape =
        [](const ShapeContext& c) {
            c.input(1).withRank(1).merged(c.input(2));
            return Shapes();
        },
    .kernel =
        [](KernelContext& k) {
            k.validate();
            tableOf(k).fill(k.input(1), k.input(2));
        },
    .gradient = noGradient,
    .role = OpRole::Stateful,
};

constexpr OpDef findOp{
    .type = "LookupTableFindV2",
    .explanation = "Looks keys up in a table, and gives a default for those that it lacks.",
    .signature = "table_handle: resource, keys: Tin, default_value: Tout -> values: Tout",
    .attributes = fillTableOp.attributes,
    .shape = [](const ShapeContext& c) { return Shapes{c.input(1)}; },
    .kernel = [](KernelContext& k) { k.setOutput(0, tableOf(k).find(k.input(1), k.input(2))); },
    .gradient = noGradient,
    .role = OpRole::Stateful,
};

constexpr OpDef tableSizeOp{
    .type = "LookupTableSizeV2",
    .explanation = "Counts the keys in a table.",
    .signature = "table_handle: resource -> size: int64",
    .shape = scalarShapes,
    .kernel = [](KernelContext& k) { k.setOutput(0, Tensor::scalar(tableOf(k).size())); },
    .gradient = noGradient,
    .role = OpRole::Stateful,
};

} // namespace

void addLookupOps(OpRegistry& registry) {
    OpDef olderFillOp = fillTableOp;
    olderFillOp.type = "InitializeTableV2";
    olderFillOp.signature = "table_handle: resource, keys: Tkey, values: Tval ->";
    olderFillOp.attributes = "Tkey: type; Tval: type";
    for (const OpDef& op : {tableOp, fillTableOp, olderFillOp, findOp, tableSizeOp})
        registry.add(op);
}

} // namespace flowstep
