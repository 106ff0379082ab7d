#pragma once

#include <map>
#include <string>

// LevelDB's table file, which is the index of a checkpoint.
namespace flowstep::formats {

using SortedTable = std::map<std::string, std::string>;

/// Fails with DataLoss on a damaged file.
SortedTable readTable(const std::string& path);
std::string encodeTable(const SortedTable& table);

} // namespace flowstep::formats
