#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

// LevelDB's table file, which is the index of a V2 checkpoint and all of a V1 checkpoint.
namespace flowstep::formats {

using SortedTable = std::map<std::string, std::string>;

/// Reads only the blocks that it is asked for. It fails with DataLoss on a damaged file.
class TableFile {
public:
    explicit TableFile(const std::string& path);
    ~TableFile();

    SortedTable all() const;
    std::optional<std::string> find(const std::string& key) const;

private:
    struct Opened;

    std::unique_ptr<Opened> m_opened;
};

/// Whether it is a file that ends as a table does.
bool isTableFile(const std::string& path);
std::string encodeTable(const SortedTable& table);

} // namespace flowstep::formats
