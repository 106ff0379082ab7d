#include "engine/formats/csv.h"
#include "engine/formats/tensor_proto.h"
#include "engine/ops/io/io_ops.h"
#include "engine/ops/op_support.h"
#include "engine/ops/strings/number_parsing.h"
#include "engine/tensor/dispatch.h"
#include "engine/tensor/tensor_text.h"

#include <algorithm>

namespace flowstep {
namespace {

template <class T>
bool parseField(const std::string& field, T& value) {
    if constexpr (std::is_same_v<T, std::string>)
        return value = field, true;
    else if (const std::optional<T> number = parseNumber<T>(field))
        return value = *number, true;
    else
        return false;
}

std::string_view adviceOn(const std::string& field) {
    if (field.starts_with("\xEF\xBB\xBF"))
        return "The file starts with a byte order mark; save it without one.";
    return "If this is a header line, skip it. Each column has the dtype of its default.";
}

using CsvTypes = TypeList<float, double, std::int32_t, std::int64_t, std::string>;

Shapes csvShapes(const ShapeContext& c) {
    const auto& wanted = c.attr<Ints>("select_cols");
    require(wanted.empty() ||
                (wanted.front() >= 0 && std::ssize(wanted) == c.inputCount() - 1 &&
                 std::ranges::adjacent_find(wanted, std::greater_equal()) == wanted.end()),
            "select_cols must rise from 0 or more, and list one column per default.");
    for (int input = 1; input < c.inputCount(); ++input)
        require(c.input(input).rank() <= 1 && c.input(input).elementCount() <= 1,
                "The default of column {} must be one value or none, not of shape {}.", input - 1,
                c.input(input));
    return Shapes(c.inputCount() - 1, c.input(0));
}

void decodeCsv(KernelContext& k) {
    require(k.attr<std::string>("field_delim").size() == 1, "field_delim must be one character.");
    std::vector<Tensor*> columns;
    for (const Shape& shape : k.inferShapes())
        columns.push_back(&k.allocateOutput(static_cast<int>(columns.size()), shape));
    const char delimiter = k.attr<std::string>("field_delim").front();
    const auto& absent = k.attr<std::string>("na_value");
    const auto lines = k.input(0).values<std::string>();
    for (std::int64_t row = 0; row < std::ssize(lines); ++row) {
        const Strings fields = formats::splitCsvLine(
            lines[row], delimiter, k.attr<bool>("use_quote_delim"), k.attr<Ints>("select_cols"));
        if (fields.size() != columns.size())
            fail(ErrorCode::InvalidArgument,
                 "Expected {} field(s) separated by '{}', but the line {} has {}.", columns.size(),
                 delimiter, quotedBriefly(lines[row]), fields.size());
        for (int column = 0; column < std::ssize(fields); ++column) {
            const std::string& field = fields[column];
            const Tensor& fallback = k.input(column + 1);
            const bool isAbsent = field.empty() || field == absent;
            if (isAbsent && fallback.size() == 0)
                fail(ErrorCode::InvalidArgument,
                     "Field {} of the line {} is empty, and its column has no default.", column,
                     quotedBriefly(lines[row]));
            dispatch(CsvTypes{}, fallback.dtype(), [&]<class T>() {
                T& value = columns[column]->mutableValues<T>()[row];
                if (isAbsent)
                    value = fallback.item<T>();
                else if (!parseField(field, value))
                    fail(ErrorCode::InvalidArgument, "Field {} of the line {} is no {}: {}. {}",
                         column, quotedBriefly(lines[row]), dtypeOf<T>, quotedBriefly(field),
                         adviceOn(field));
            });
        }
    }
}

void decodeRaw(KernelContext& k) {
    const auto texts = k.input(0).values<std::string>();
    const DType dtype = k.outputDType(0);
    const std::size_t length = texts.empty() ? 0 : texts.front().size();
    require(length % byteWidth(dtype) == 0, "{} bytes are no whole number of {} values.", length,
            dtype);
    std::string bytes;
    for (const std::string& text : texts) {
        require(text.size() == length, "The strings must be equally long, not {} and {} bytes.",
                length, text.size());
        bytes += text;
    }
    const auto width = static_cast<std::ptrdiff_t>(byteWidth(dtype));
    if (!k.attr<bool>("little_endian"))
        for (auto part = bytes.begin(); part != bytes.end(); part += width)
            std::reverse(part, part + width);
    const Shape row{static_cast<std::int64_t>(length / byteWidth(dtype))};
    k.setOutput(0, formats::tensorFromBytes(dtype, k.input(0).shape().concatenated(row), bytes));
}

constexpr OpDef decodeCsvOp{
    .type = "DecodeCSV",
    .explanation = "Cuts lines of text into columns. An empty field takes its column's default.",
    .signature = "records: string, record_defaults: OUT_TYPE -> output: OUT_TYPE",
    .attributes = "OUT_TYPE: list({float32, float64, index, string}) >= 1; "
                  "field_delim: string = ,; use_quote_delim: bool = true; "
                  "na_value: string =; select_cols: list(int) = []",
    .shape = csvShapes,
    .kernel = decodeCsv,
};

constexpr OpDef decodeRawOp{
    .type = "DecodeRaw",
    .explanation = "Reads the bytes of each string as a vector of numbers.",
    .signature = "bytes: string -> output: out_type",
    .attributes = "out_type: {float16, float32, float64, int8, int16, index, uint8, uint16, "
                  "complex, bool}; little_endian: bool = true",
    .shape = [](const ShapeContext& c) { return Shapes{c.input(0).concatenated({unknownSize})}; },
    .kernel = decodeRaw,
    .gradient = noGradient,
};

constexpr OpDef serializeTensorOp{
    .type = "SerializeTensor",
    .explanation = "Packs a tensor, with its dtype and shape, into one string.",
    .signature = "tensor: T -> serialized: string",
    .attributes = "T: type",
    .shape = scalarShapes,
    .kernel =
        [](KernelContext& k) {
            k.setOutput(0, Tensor::scalar(formats::serializeTensor(k.input(0))));
        },
    .gradient = noGradient,
};

constexpr OpDef parseTensorOp{
    .type = "ParseTensor",
    .explanation = "Unpacks a tensor that was packed into a string.",
    .signature = "serialized: string -> output: out_type",
    .attributes = "out_type: type",
    .kernel =
        [](KernelContext& k) {
            require(k.input(0).rank() == 0, "It takes one string, not the shape {}.",
                    k.input(0).shape());
            Tensor tensor = formats::parseTensor(k.input(0).item<std::string>());
            require(tensor.dtype() == k.outputDType(0), "The packed tensor is {}, not {}.",
                    tensor.dtype(), k.outputDType(0));
            k.setOutput(0, std::move(tensor));
        },
    .gradient = noGradient,
};

} // namespace

void addDecodeOps(OpRegistry& registry) {
    for (const OpDef& op : {decodeCsvOp, decodeRawOp, serializeTensorOp, parseTensorOp})
        registry.add(op);
}

} // namespace flowstep
