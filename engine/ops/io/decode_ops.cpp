#include "engine/formats/tensor_proto.h"
#include "engine/ops/io/io_ops.h"
#include "engine/ops/op_support.h"
#include "engine/tensor/dispatch.h"
#include "engine/tensor/tensor_text.h"

#include <absl/strings/numbers.h>

#include <algorithm>

namespace flowstep {
namespace {

/// Cut short and escaped, for an error message.
std::string shown(std::string_view text) {
    constexpr std::size_t limit = 80;
    return elementText(Tensor::scalar(std::string(text.substr(0, limit))), 0) +
           (text.size() > limit ? "..." : "");
}

/// Cuts one line into fields, as strictly as TensorFlow does.
class CsvLine {
public:
    CsvLine(std::string_view line, char delimiter, bool hasQuotes)
        : m_line(line), m_rest(line), m_delimiter(delimiter), m_hasQuotes(hasQuotes) {}

    /// With `wanted` columns, gives only those and reads no further.
    Strings fields(const Ints& wanted) {
        Strings fields;
        std::int64_t column = 0;
        const auto isComplete = [&] { return !wanted.empty() && fields.size() == wanted.size(); };
        const auto offer = [&](std::string field) {
            if (wanted.empty() || wanted[fields.size()] == column)
                fields.push_back(std::move(field));
            ++column;
        };
        while (!m_rest.empty() && !isComplete()) {
            if (m_rest.front() == '\n' || m_rest.front() == '\r')
                m_rest.remove_prefix(1);
            else
                offer(m_hasQuotes && m_rest.front() == '"' ? quotedField() : plainField());
        }
        if (m_line.ends_with(m_delimiter) && !isComplete())
            offer({});
        return fields;
    }

private:
    void check(bool holds, std::string_view fault) const {
        if (!holds)
            fail(ErrorCode::InvalidArgument, "The line {} has {}.", shown(m_line), fault);
    }

    std::string_view takeUntil(char end) {
        const std::string_view part = m_rest.substr(0, m_rest.find(end));
        m_rest.remove_prefix(std::min(part.size() + 1, m_rest.size()));
        return part;
    }

    std::string plainField() {
        const std::string_view field = takeUntil(m_delimiter);
        check(field.find_first_of(m_hasQuotes ? "\"\r\n" : "\r\n") == std::string_view::npos,
              "a quote or a line break in a field that does not start with a quote");
        return std::string(field);
    }

    std::string quotedField() {
        m_rest.remove_prefix(1);
        std::string field;
        while (true) {
            check(m_rest.find('"') != std::string_view::npos, "a quote that is never closed");
            field += takeUntil('"');
            if (!m_rest.starts_with('"'))
                break;
            field += '"';
            m_rest.remove_prefix(1);
        }
        check(takeUntil(m_delimiter).empty(), "text after a closing quote");
        return field;
    }

    std::string_view m_line;
    std::string_view m_rest;
    char m_delimiter;
    bool m_hasQuotes;
};

template <class T>
bool parseField(const std::string& field, T& value) {
    if constexpr (std::is_same_v<T, std::string>)
        return value = field, true;
    else if constexpr (std::is_same_v<T, float>)
        return absl::SimpleAtof(field, &value);
    else if constexpr (std::is_same_v<T, double>)
        return absl::SimpleAtod(field, &value);
    else
        return field.find('+') == std::string::npos && absl::SimpleAtoi(field, &value);
}

std::string_view adviceOn(const std::string& field) {
    if (field.starts_with("\xEF\xBB\xBF"))
        return "The file starts with a byte order mark; save it without one.";
    return "If this is a header line, skip it. Each column has the dtype of its default.";
}

using CsvTypes = TypeList<float, double, std::int32_t, std::int64_t, std::string>;

Shapes csvShapes(const ShapeContext& c) {
    require(c.attr<std::string>("field_delim").size() == 1, "field_delim must be one character.");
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
    std::vector<Tensor*> columns;
    for (const Shape& shape : k.inferShapes())
        columns.push_back(&k.allocateOutput(static_cast<int>(columns.size()), shape));
    const char delimiter = k.attr<std::string>("field_delim").front();
    const auto& absent = k.attr<std::string>("na_value");
    const auto lines = k.input(0).values<std::string>();
    for (std::int64_t row = 0; row < std::ssize(lines); ++row) {
        const Strings fields = CsvLine(lines[row], delimiter, k.attr<bool>("use_quote_delim"))
                                   .fields(k.attr<Ints>("select_cols"));
        if (fields.size() != columns.size())
            fail(ErrorCode::InvalidArgument,
                 "Expected {} field(s) separated by '{}', but the line {} has {}.", columns.size(),
                 delimiter, shown(lines[row]), fields.size());
        for (int column = 0; column < std::ssize(fields); ++column) {
            const std::string& field = fields[column];
            const Tensor& fallback = k.input(column + 1);
            const bool isAbsent = field.empty() || field == absent;
            if (isAbsent && fallback.size() == 0)
                fail(ErrorCode::InvalidArgument,
                     "Field {} of the line {} is empty, and its column has no default.", column,
                     shown(lines[row]));
            dispatch(CsvTypes{}, fallback.dtype(), [&]<class T>() {
                T& value = columns[column]->mutableValues<T>()[row];
                if (isAbsent)
                    value = fallback.item<T>();
                else if (!parseField(field, value))
                    fail(ErrorCode::InvalidArgument, "Field {} of the line {} is no {}: {}. {}",
                         column, shown(lines[row]), dtypeOf<T>, shown(field), adviceOn(field));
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
    const std::size_t partWidth = byteWidth(dtype) / (isComplex(dtype) ? 2 : 1);
    if (!k.attr<bool>("little_endian"))
        for (auto part = bytes.begin(); part != bytes.end(); part += partWidth)
            std::reverse(part, part + partWidth);
    const Shape row{static_cast<std::int64_t>(length / byteWidth(dtype))};
    k.setOutput(0, formats::tensorFromBytes(dtype, k.input(0).shape().concatenated(row), bytes));
}

constexpr OpDef decodeCsvOp{
    .type = "DecodeCSV",
    .explanation = "Cuts lines of text into columns. An empty field takes its column's default.",
    .signature = "records: string, record_defaults: OUT_TYPE -> output: OUT_TYPE",
    .attributes = "OUT_TYPE: list(type); field_delim: string = ,; use_quote_delim: bool = true; "
                  "na_value: string =; select_cols: list(int) = []",
    .shape = csvShapes,
    .kernel = decodeCsv,
    .gradient = noGradient,
};

constexpr OpDef decodeRawOp{
    .type = "DecodeRaw",
    .explanation = "Reads the bytes of each string as a vector of numbers.",
    .signature = "bytes: string -> output: out_type",
    .attributes = "out_type: {number, bool}; little_endian: bool = true",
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
