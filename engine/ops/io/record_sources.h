#pragma once

#include "engine/formats/file_streams.h"

#include <functional>

// The ways to cut a file into records, which readers and datasets share.
namespace flowstep {

struct Record {
    std::string key; ///< Tells where it came from.
    std::string value;
    bool isLast = false; ///< Set only where that is known without reading on.
};

/// Gives the next record, or nothing at the end.
using RecordSource = std::function<std::optional<Record>()>;

struct FixedLayout {
    std::int64_t headerBytes = 0;
    std::int64_t recordBytes = 0;
    std::int64_t footerBytes = 0;
    std::int64_t hopBytes = 0; ///< From the start of one record to the next; 0 for `recordBytes`.

    void validate() const;
};

RecordSource oneRecord(const std::string& key, std::string value);
RecordSource textLines(const std::string& path, formats::Compression compression,
                       std::int64_t headerLines = 0);
RecordSource tfRecords(const std::string& path, formats::Compression compression);
/// Bytes at the end that make no whole record are left out.
RecordSource fixedRecords(const std::string& path, formats::Compression compression,
                          const FixedLayout& layout);

} // namespace flowstep
