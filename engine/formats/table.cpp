#include "engine/formats/table.h"

#include "engine/formats/csv.h"
#include "engine/formats/files.h"
#include "engine/formats/literal.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <re2/re2.h>

#include <algorithm>
#include <deque>

namespace flowstep::formats {
namespace {

struct TableRow {
    std::size_t line = 0; ///< From 1.
    std::string text;
    Strings cells;
};
using TableRows = std::deque<TableRow>;

bool isBlankText(std::string_view text) {
    return text.find_first_not_of(" \t") == std::string_view::npos;
}

/// Tells the names of columns from values that cannot be read, which must not be passed over.
class HeaderRules {
public:
    /// NumPy writes comments. But #N/A, #DIV/0! and #### are cells.
    bool isComment(const std::string& line) const {
        return line.starts_with('#') && !RE2::PartialMatch(line, m_failedCell);
    }

    /// Over words such as T and F, a single letter is a truth value too.
    bool isHeader(const Strings& cells, bool isOverLetters) const {
        const auto isName = [&](const std::string& cell) {
            return RE2::PartialMatch(cell, m_letter) && !RE2::FullMatch(cell, m_valueWord) &&
                   !RE2::PartialMatch(cell, m_failedCell) && !(isOverLetters && cell.size() == 1);
        };
        const auto isAmount = [&](const std::string& cell) {
            // Alone in its row, "about 5" cannot be told from "column 5".
            return RE2::PartialMatch(cell, m_amount) ||
                   (cells.size() == 1 && RE2::PartialMatch(cell, m_numberAfterWord));
        };
        return std::ranges::any_of(cells, isName) && std::ranges::none_of(cells, isAmount);
    }

private:
    RE2 m_failedCell{R"(^#[^\s\p{Ll},;]*([,;\t]|$)|^#\pL+[!?]([,;\t]|$))"};
    /// In another encoding than UTF-8, a name still has bytes beyond ASCII.
    RE2 m_letter{R"([A-Za-z]|[\xC3-\xE1\xE3-\xFF])", RE2::Latin1};
    RE2 m_valueWord{R"((?i)[\s(<\[+\-−]*(n[./ ]?[ad]\.?|nan|nat|null|nil|none|missing|unknown|)"
                    R"(undefined|empty|blank|err(or)?(:\d+)?|not available|no data|tbd|\\N|)"
                    R"(inf(inity)?|true|false|yes|no|无|空|缺失|未知)[\s)>\]]*)"};
    RE2 m_amount{
        R"((?i)^([^\pL\pN_]|\pL{0,3}\p{Sc}|usd|eur|gbp|cny|rmb|jpy|chf|rs\.|约|about|approx|circa)*\pN)"};
    RE2 m_numberAfterWord{R"([\s:=~<>][-+−]?\.?\pN[\pN.,]*$)"};
};

/// A line break within quotes belongs to its cell, but for one in a comment.
TableRows rowsOfText(std::string_view text, bool hasComments) {
    const char lineEnd = text.find('\n') == std::string_view::npos ? '\r' : '\n';
    TableRows rows;
    bool isInQuotes = false;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find(lineEnd));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        std::string& row =
            isInQuotes ? rows.back().text += lineEnd : rows.emplace_back(TableRow{number}).text;
        row += line;
        isInQuotes ^= std::ranges::count(line, '"') % 2 == 1 && !(hasComments && row[0] == '#');
        if (!isInQuotes)
            row.erase(row.find_last_not_of('\r') + 1);
    }
    return rows;
}

class TableReader {
public:
    TableReader(const std::string& path, DType dtype) : m_path(path), m_dtype(dtype) {
        std::string text = readFile(path);
        require(text.find('\0') == std::string::npos,
                "'{}' is no UTF-8 text. Save it as CSV in UTF-8.", path);
        if (text.starts_with("\xEF\xBB\xBF"))
            text.erase(0, 3);
        m_rows = rowsOfText(text, holdsNumbers());
    }

    Tensor read() {
        const char delimiter = takePreamble();
        for (TableRow& row : m_rows)
            at(row, [&] { split(row, delimiter); });
        // In a table of one column, a blank line is an empty cell.
        if (std::ranges::any_of(m_rows, [](const TableRow& row) { return row.cells.size() > 1; }))
            std::erase_if(m_rows, [](const TableRow& row) {
                return row.cells.size() == 1 && isBlankText(row.text);
            });
        if (holdsNumbers()) {
            dropUnusedColumns();
            takeHeader();
            if (delimiter == ';')
                readDecimalCommas();
        }
        require(!m_rows.empty(), "'{}' has no values.", m_path);
        std::vector<Tensor> values;
        for (const TableRow& row : m_rows)
            at(
                row, [&] { values.push_back(valuesOf(row)); },
                m_width == 0 && holdsNumbers() ? " If the line is a header, start it with '# '."
                                               : "");
        return stackRows(values, m_dtype, values[0].shape());
    }

private:
    bool holdsNumbers() const { return m_dtype != DType::String; }

    void at(const TableRow& row, const auto& work, const char* advice = "") const {
        try {
            work();
        } catch (const Error& error) {
            fail(error.code(), "Cannot read '{}', line {}. {}{}", m_path, row.line, error.what(),
                 advice);
        }
    }

    /// Gives the delimiter, which a spreadsheet may name in a first line.
    char takePreamble() {
        while (!m_rows.empty() &&
               (holdsNumbers() ? m_rows.back().text.find_first_not_of(' ') == std::string::npos
                               : m_rows.back().text.empty()))
            m_rows.pop_back();
        std::optional<char> named;
        if (!m_rows.empty() && m_rows[0].text.size() == 5 && m_rows[0].text.starts_with("sep=")) {
            named = m_rows[0].text.back();
            m_rows.pop_front();
        }
        std::size_t comments = 0;
        for (std::size_t index = 0; holdsNumbers() && index < m_rows.size(); ++index) {
            if (m_rules.isComment(m_rows[index].text))
                comments = index + 1;
            else if (!isBlankText(m_rows[index].text))
                break;
        }
        m_rows.erase(m_rows.begin(), m_rows.begin() + static_cast<std::ptrdiff_t>(comments));
        require(!m_rows.empty(), "'{}' has no values.", m_path);
        return named ? *named : holdsNumbers() ? delimiterOfNumbers() : delimiterOfStrings();
    }

    /// A header may hold any sign, so the last row decides.
    char delimiterOfNumbers() const {
        const std::string& last = m_rows.back().text;
        return last.find(';') != std::string::npos    ? ';'
               : last.find('\t') != std::string::npos ? '\t'
                                                      : ',';
    }

    bool hasInEveryRow(char sign) const {
        const RE2 outsideQuotes(fmt::format(R"(^([^"{0}]|"[^"]*")*{0})", sign), RE2::Latin1);
        return std::ranges::all_of(m_rows, [&](const TableRow& row) {
            return row.text.empty() || RE2::PartialMatch(row.text, outsideQuotes);
        });
    }

    char delimiterOfStrings() const {
        if (absl::EndsWithIgnoreCase(m_path, ".tsv"))
            return '\t';
        require(!hasInEveryRow(';'),
                "Every line of '{}' has a semicolon, which may part its cells or belong to them. "
                "Add a first line sep=; or put the cells in quotes.",
                m_path);
        return hasInEveryRow('\t') && !hasInEveryRow(',') ? '\t' : ',';
    }

    void split(TableRow& row, char delimiter) const {
        row.cells = row.text.empty() ? Strings{""} : splitCsvLine(row.text, delimiter);
        if (holdsNumbers())
            for (std::string& cell : row.cells)
                absl::StripAsciiWhitespace(&cell);
    }

    /// Spreadsheets write last columns that have neither a name nor any value.
    void dropUnusedColumns() {
        std::size_t used = 1;
        for (const TableRow& row : m_rows)
            for (std::size_t column = used; column < row.cells.size(); ++column)
                used = row.cells[column].empty() ? used : column + 1;
        for (TableRow& row : m_rows)
            row.cells.resize(std::min(row.cells.size(), used));
    }

    void takeHeader() {
        const bool isOverLetters = m_dtype == DType::Bool && !m_rows.empty() &&
                                   absl::ascii_isalpha(m_rows.back().cells[0][0]);
        const auto filled = [](const TableRow& row) {
            return std::ssize(row.cells) - std::ranges::count(row.cells, "");
        };
        // Above the header of several columns may stand titles. Above that of one, blank lines.
        const auto header = std::ranges::find_if(m_rows, [&](const TableRow& row) {
            return filled(row) > (m_rows.back().cells.size() > 1 ? 1 : 0);
        });
        if (header == m_rows.end() || !m_rules.isHeader(header->cells, isOverLetters))
            return;
        const auto isTitle = [&](const TableRow& row) {
            return filled(row) == 0 || m_rules.isHeader(row.cells, isOverLetters);
        };
        if (!std::all_of(m_rows.begin(), header, isTitle))
            return;
        at(*header, [&] {
            require(filled(*header) == std::ssize(header->cells),
                    "The header leaves a column without a name. If that only numbers the rows, "
                    "remove it.");
        });
        m_width = header->cells.size();
        m_rows.erase(m_rows.begin(), header + 1);
    }

    /// Where semicolons part the cells, a comma is the decimal point.
    void readDecimalCommas() {
        const auto has = [](const TableRow& row, char sign) {
            return row.text.find(sign) != std::string::npos;
        };
        if (std::ranges::none_of(m_rows, [&](const TableRow& row) { return has(row, ','); }))
            return;
        for (TableRow& row : m_rows) {
            at(row, [&] {
                require(!has(row, '.'), "It has a full stop, though the table has decimal commas. "
                                        "Write the numbers without separators of thousands.");
            });
            for (std::string& cell : row.cells)
                std::ranges::replace(cell, ',', '.');
        }
    }

    Tensor valuesOf(const TableRow& row) {
        if (const auto empty = std::ranges::find(row.cells, ""); holdsNumbers())
            require(empty == row.cells.end(),
                    "Its cell {} is empty. Give it a value, or remove its row or column.",
                    empty - row.cells.begin() + 1);
        Tensor values = parseElements(row.cells, m_dtype);
        m_width = m_width == 0 ? row.cells.size() : m_width;
        require(row.cells.size() == m_width, "It has {} field(s), and those before it {}.",
                row.cells.size(), m_width);
        return values;
    }

    std::string m_path;
    DType m_dtype;
    HeaderRules m_rules;
    TableRows m_rows;
    std::size_t m_width = 0; ///< Of the header, or else of the first row.
};

} // namespace

Tensor readTable(const std::string& path, DType dtype) {
    return TableReader(path, dtype).read();
}

} // namespace flowstep::formats
