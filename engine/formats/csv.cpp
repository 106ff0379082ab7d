#include "engine/formats/csv.h"

#include "engine/formats/files.h"
#include "engine/formats/literal.h"
#include "engine/tensor/tensor_text.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include <algorithm>

namespace flowstep::formats {
namespace {

class CsvLine {
public:
    CsvLine(std::string_view line, char delimiter, bool hasQuotes)
        : m_line(line), m_rest(line), m_delimiter(delimiter), m_hasQuotes(hasQuotes) {}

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
            fail(ErrorCode::InvalidArgument, "The line {} has {}.", quotedBriefly(m_line), fault);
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

bool isHeader(const Strings& fields) {
    return std::ranges::none_of(fields, [](const std::string& field) {
        double number = 0;
        bool truth = false;
        return absl::SimpleAtod(field, &number) ||
               (field.size() > 1 && absl::SimpleAtob(field, &truth));
    });
}

/// NumPy writes comments, and spreadsheets a line about the delimiter. But #N/A and #DIV/0! are
/// cells.
bool isPreamble(std::string_view line, char delimiter) {
    const std::string_view cell = line.substr(0, line.find(delimiter));
    const bool isFailedCell = cell.find(' ') == std::string_view::npos &&
                              (cell == "#N/A" || cell.ends_with('!') || cell.ends_with('?'));
    return line.starts_with("sep=") || (line.starts_with('#') && !isFailedCell);
}

} // namespace

Strings splitCsvLine(std::string_view line, char delimiter, bool hasQuotes, const Ints& wanted) {
    return CsvLine(line, delimiter, hasQuotes).fields(wanted);
}

Tensor readCsv(const std::string& path, DType dtype) {
    std::string text = readFile(path);
    require(text.find('\0') == std::string::npos, "'{}' is no UTF-8 text. Save it as CSV in UTF-8.",
            path);
    if (text.starts_with("\xEF\xBB\xBF"))
        text.erase(0, 3);
    const bool holdsNumbers = dtype != DType::String;
    const char delimiter = text.find('\t') != std::string::npos                  ? '\t'
                           : holdsNumbers && text.find(';') != std::string::npos ? ';'
                                                                                 : ',';
    const Strings lines =
        absl::StrSplit(text, absl::ByAnyChar(text.find('\n') == std::string::npos ? "\r" : "\n"));
    std::vector<Tensor> rows;
    bool isFirst = true;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        std::string line = lines[index];
        absl::StripTrailingAsciiWhitespace(&line);
        if (line.find_first_not_of(delimiter) == std::string::npos)
            continue;
        if (holdsNumbers && rows.empty() && isPreamble(line, delimiter))
            continue;
        // Spreadsheets write empty last columns.
        if (holdsNumbers)
            line.erase(line.find_last_not_of(delimiter) + 1);
        // Where semicolons part the fields, a comma is the decimal point.
        if (delimiter == ';')
            std::ranges::replace(line, ',', '.');
        try {
            const Strings fields = splitCsvLine(line, delimiter);
            if (std::exchange(isFirst, false) && holdsNumbers && isHeader(fields))
                continue;
            rows.push_back(parseElements(fields, dtype));
            require(fields.size() == rows[0].size(), "It has {} field(s), and those before it {}.",
                    fields.size(), rows[0].size());
        } catch (const Error& error) {
            fail(error.code(), "Cannot read '{}', line {}. {}", path, index + 1, error.what());
        }
    }
    require(!rows.empty(), "'{}' has no values.", path);
    return stackRows(rows, dtype, rows[0].shape());
}

} // namespace flowstep::formats
