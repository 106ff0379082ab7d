#include "engine/formats/csv.h"

#include "engine/tensor/tensor_text.h"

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

} // namespace

Strings splitCsvLine(std::string_view line, char delimiter, bool hasQuotes, const Ints& wanted) {
    return CsvLine(line, delimiter, hasQuotes).fields(wanted);
}

} // namespace flowstep::formats
