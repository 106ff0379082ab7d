#include "engine/formats/file_streams.h"
#include "engine/ops/array/strided_view.h"
#include "engine/ops/strings/number_parsing.h"
#include "engine/ops/strings/string_support.h"
#include "engine/tensor/tensor_text.h"

#include <absl/strings/str_split.h>
#include <unordered_map>

namespace flowstep {
namespace {

/// A dictionary. One that is not mutable is filled once, and then only read.
class Table : public Resource {
public:
    explicit Table(const Node& node)
        : m_node(node), m_isMutable(node.type().starts_with("Mutable")), m_isFilled(m_isMutable) {
        if (const auto* shape = std::get_if<PartialShape>(node.attrs.find("value_shape")))
            m_valueShape = shape->toShape();
    }

    bool isFilled() const { return m_isFilled; }
    DType dtypeOf(std::string_view attribute) const { return m_node.attr<DType>(attribute); }

    void fill(const Tensor& keys, const Tensor& values) {
        require(m_isMutable || keys.size() > 0, "Table {} needs at least one key.", m_node.name);
        if (m_isFilled && !m_isMutable)
            fail(ErrorCode::FailedPrecondition, "Table {} is initialized already.", m_node.name);
        m_entries.clear();
        put(keys, values);
        m_isFilled = true;
    }

    void insert(const Tensor& keys, const Tensor& values) {
        requireMutable();
        put(keys, values);
    }

    void remove(const Tensor& keys) {
        requireMutable();
        requireDTypes(keys.dtype(), m_node.attr<DType>("value_dtype"));
        for (std::int64_t index = 0; index < keys.size(); ++index)
            m_entries.erase(bytesAt(keys, index));
    }

    Tensor find(const Tensor& keys, const Tensor& fallback) const {
        requireDTypes(keys.dtype(), fallback.dtype());
        require(fallback.shape() == m_valueShape, "The default value must be of shape {}, not {}.",
                m_valueShape, fallback.shape());
        requireFilled();
        Tensor result(fallback.dtype(), keys.shape().concatenated(m_valueShape));
        const std::int64_t width = fallback.size();
        for (std::int64_t index = 0; index < keys.size(); ++index) {
            const auto found = m_entries.find(bytesAt(keys, index));
            if (found == m_entries.end())
                copyElements(fallback, 0, result, index * width, width);
            else
                copyElements(found->second.values, found->second.place * width, result,
                             index * width, width);
        }
        return result;
    }

    /// All keys, and their values.
    std::pair<Tensor, Tensor> contents() const {
        requireFilled();
        Tensor keys(m_node.attr<DType>("key_dtype"), {size()});
        Tensor values(m_node.attr<DType>("value_dtype"), Shape{size()}.concatenated(m_valueShape));
        const std::int64_t width = m_valueShape.elementCount();
        for (std::int64_t index = 0; const auto& [key, entry] : m_entries) {
            copyElements(entry.keys, entry.place, keys, index, 1);
            copyElements(entry.values, entry.place * width, values, index++ * width, width);
        }
        return {keys, values};
    }

    std::int64_t size() const { return std::ssize(m_entries); }

    void requireDTypes(DType keys, DType values) const {
        const auto keyType = m_node.attr<DType>("key_dtype");
        const auto valueType = m_node.attr<DType>("value_dtype");
        require(keys == keyType && values == valueType, "Table {} maps {} to {}, not {} to {}.",
                m_node.name, keyType, valueType, keys, values);
    }

private:
    /// A place in the tensors that it came in with.
    struct Entry {
        Tensor keys;
        Tensor values;
        std::int64_t place = 0;
    };

    void put(const Tensor& givenKeys, const Tensor& givenValues) {
        requireDTypes(givenKeys.dtype(), givenValues.dtype());
        require(givenValues.shape() == givenKeys.shape().concatenated(m_valueShape),
                "Keys of shape {} need values of shape {}, not {}.", givenKeys.shape(),
                givenKeys.shape().concatenated(m_valueShape), givenValues.shape());
        const Tensor keys = givenKeys.clone();
        const Tensor values = givenValues.clone();
        for (std::int64_t index = 0; index < keys.size(); ++index) {
            Entry& entry = m_entries[bytesAt(keys, index)];
            if (!m_isMutable && entry.values.hasValue() &&
                bytesAt(values, entry.place) != bytesAt(values, index))
                fail(ErrorCode::FailedPrecondition, "The key {} has two values, {} and {}.",
                     elementText(keys, index), elementText(values, entry.place),
                     elementText(values, index));
            entry = {keys, values, index};
        }
    }

    void requireFilled() const {
        if (!m_isFilled)
            fail(ErrorCode::FailedPrecondition,
                 "Table {} is not initialized. Run tf.tables_initializer() first.", m_node.name);
    }

    void requireMutable() const {
        if (!m_isMutable)
            fail(ErrorCode::Unimplemented, "Table {} cannot be changed.", m_node.name);
    }

    const Node& m_node;
    bool m_isMutable;
    bool m_isFilled;
    Shape m_valueShape;
    std::unordered_map<std::string, Entry> m_entries;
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
            mergeSizes(c.input(1).withRank(1).dim(0), c.input(2).withRankAtLeast(1).dim(0));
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
    .shape =
        [](const ShapeContext& c) {
            const bool hasRows = originOf(c.node().inputs[0]).attrs.find("value_shape") != nullptr;
            return Shapes{hasRows ? c.input(1).concatenated(c.input(2)) : c.input(1)};
        },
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

/// A column of a file's lines. Two negative numbers stand for the line itself, and for its number.
class TextColumn {
public:
    static constexpr std::int64_t wholeLine = -2;
    static constexpr std::int64_t lineNumber = -1;

    TextColumn(std::int64_t index, DType dtype) : m_index(index), m_dtype(dtype) {
        require(index != lineNumber || dtype == DType::Int64, "Line numbers are int64, not {}.",
                dtype);
    }

    void add(const std::string& line, const std::string& delimiter) {
        const Strings cells = m_index < 0 ? Strings() : absl::StrSplit(line, delimiter);
        require(m_index < std::ssize(cells), "Line {} has no column {}: '{}'.", m_texts.size() + 1,
                m_index, line);
        m_texts.push_back(m_index == wholeLine    ? line
                          : m_index == lineNumber ? std::to_string(m_texts.size())
                                                  : cells[m_index]);
    }

    Tensor values() const {
        return m_dtype == DType::String ? Tensor::vector(m_texts)
               : isFloating(m_dtype)    ? numbers<double>()
                                        : numbers<std::int64_t>();
    }

private:
    template <class T>
    Tensor numbers() const {
        std::vector<T> all;
        for (const std::string& text : m_texts) {
            const std::optional<T> number = parseNumber<T>(text);
            require(number.has_value(), "'{}' in line {} is no {}.", text, all.size() + 1, m_dtype);
            all.push_back(*number);
        }
        return Tensor::vector(all).cast(m_dtype);
    }

    std::int64_t m_index;
    DType m_dtype;
    Strings m_texts;
};

void fillFromFile(KernelContext& k) {
    if (tableOf(k).isFilled()) // Tables that are made from one file share their name.
        return;
    const auto wanted = k.attr<std::int64_t>("vocab_size");
    const auto& delimiter = k.attr<std::string>("delimiter");
    require(delimiter.size() == 1, "The delimiter must be one character.");
    TextColumn keys(k.attr<std::int64_t>("key_index"), tableOf(k).dtypeOf("key_dtype"));
    TextColumn values(k.attr<std::int64_t>("value_index"), tableOf(k).dtypeOf("value_dtype"));
    formats::InputFile file(k.input(1).item<std::string>());
    std::int64_t count = 0;
    for (std::optional<std::string> line; count != wanted && (line = file.readLine()); ++count) {
        require(!line->empty(), "Line {} of '{}' is empty.", count + 1, file.path());
        keys.add(*line, delimiter);
        values.add(*line, delimiter);
    }
    require(count >= wanted, "vocab_size is {}, but '{}' has {} line(s).", wanted, file.path(),
            count);
    tableOf(k).fill(keys.values(), values.values());
}

void exportTable(KernelContext& k) {
    tableOf(k).requireDTypes(k.outputDType(0), k.outputDType(1));
    auto [keys, values] = tableOf(k).contents();
    k.setOutput(0, std::move(keys));
    k.setOutput(1, std::move(values));
}

void addMutableTables(OpRegistry& registry) {
    OpDef table = tableOp;
    table.type = "MutableHashTableV2";
    table.explanation = "Gives the handle of a table that maps keys to values, and can be changed.";
    registry.add(table);
    table.type = "MutableHashTableOfTensorsV2";
    table.attributes =
        "container: string =; shared_name: string =; use_node_name_sharing: bool = false; "
        "key_dtype: type; value_dtype: type; value_shape: shape = []";
    registry.add(table);
    for (const OpDef& op : std::initializer_list<OpDef>{
             {"LookupTableInsertV2", "Sets the values of some keys in a table.",
              fillTableOp.signature, fillTableOp.attributes, nullptr,
              [](KernelContext& k) { tableOf(k).insert(k.input(1), k.input(2)); }, noGradient,
              OpRole::Stateful},
             {"LookupTableRemoveV2", "Takes some keys out of a table.",
              "table_handle: resource, keys: Tin ->", "Tin: type", nullptr,
              [](KernelContext& k) { tableOf(k).remove(k.input(1)); }, noGradient,
              OpRole::Stateful},
             {"LookupTableExportV2", "Gives all keys of a table, and their values.",
              "table_handle: resource -> keys: Tkeys, values: Tvalues",
              "Tkeys: type; Tvalues: type",
              [](const ShapeContext&) {
                  return Shapes{{unknownSize}, PartialShape()};
              },
              exportTable, noGradient, OpRole::Stateful}})
        registry.add(op);
}

constexpr OpDef fillFromFileOp{
    .type = "InitializeTableFromTextFileV2",
    .explanation = "Fills a table with a key and a value from each line of a file.",
    .signature = "table_handle: resource, filename: string ->",
    .attributes = "key_index: int >= -2; value_index: int >= -2; vocab_size: int >= -1 = -1; "
                  "delimiter: string = \\t",
    .kernel = fillFromFile,
    .gradient = noGradient,
    .role = OpRole::Stateful,
};

} // namespace

void addLookupOps(OpRegistry& registry) {
    OpDef olderFillOp = fillTableOp;
    olderFillOp.type = "InitializeTableV2";
    olderFillOp.signature = "table_handle: resource, keys: Tkey, values: Tval ->";
    olderFillOp.attributes = "Tkey: type; Tval: type";
    for (const OpDef& op : {tableOp, fillTableOp, olderFillOp, findOp, tableSizeOp, fillFromFileOp})
        registry.add(op);
    addMutableTables(registry);
}

} // namespace flowstep
