#include "engine/formats/sorted_table.h"

#include "engine/formats/files.h"

#include <google/protobuf/io/coded_stream.h>
#include <leveldb/env.h>
#include <leveldb/table.h>
#include <leveldb/table_builder.h>

namespace flowstep::formats {
namespace {

using leveldb::Slice;
using leveldb::Status;

struct MemoryFile : leveldb::RandomAccessFile, leveldb::WritableFile {
    Status Read(std::uint64_t offset, std::size_t count, Slice* result,
                char* /*scratch*/) const override {
        if (offset > bytes.size() || count > bytes.size() - offset)
            return Status::Corruption("a block lies outside the file");
        *result = Slice(bytes.data() + offset, count);
        return Status::OK();
    }
    Status Append(const Slice& data) override {
        bytes.append(data.data(), data.size());
        return Status::OK();
    }
    Status Close() override { return Status::OK(); }
    Status Flush() override { return Status::OK(); }
    Status Sync() override { return Status::OK(); }

    std::string bytes;
};

/// LevelDB allocates what the footer asks for, and the footer alone has no checksum.
bool hasSaneFooter(const std::string& bytes) {
    constexpr int footerBytes = 48;
    constexpr int offsetsAndSizes = 4;
    if (bytes.size() < footerBytes)
        return false;
    google::protobuf::io::CodedInputStream footer(
        reinterpret_cast<const std::uint8_t*>(bytes.data() + bytes.size() - footerBytes),
        footerBytes);
    for (int field = 0; field < offsetsAndSizes; ++field)
        if (std::uint64_t number = 0; !footer.ReadVarint64(&number) || number > bytes.size())
            return false;
    return true;
}

} // namespace

SortedTable readTable(const std::string& path) {
    const auto check = [&](const Status& status) {
        if (!status.ok())
            fail(ErrorCode::DataLoss, "'{}' is damaged, or no checkpoint index ({}).", path,
                 status.ToString());
    };
    MemoryFile file;
    file.bytes = readFile(path);
    check(hasSaneFooter(file.bytes) ? Status::OK() : Status::Corruption("bad footer"));
    leveldb::Options options;
    options.paranoid_checks = true;
    leveldb::Table* opened = nullptr;
    check(leveldb::Table::Open(options, &file, file.bytes.size(), &opened));
    const std::unique_ptr<leveldb::Table> owner(opened);

    leveldb::ReadOptions reading;
    reading.verify_checksums = true;
    const std::unique_ptr<leveldb::Iterator> entry(opened->NewIterator(reading));
    SortedTable table;
    for (entry->SeekToFirst(); entry->Valid(); entry->Next())
        table.emplace(entry->key().ToString(), entry->value().ToString());
    check(entry->status());
    return table;
}

std::string encodeTable(const SortedTable& table) {
    MemoryFile file;
    leveldb::Options options;
    options.compression = leveldb::kNoCompression;
    leveldb::TableBuilder builder(options, &file);
    for (const auto& [key, value] : table)
        builder.Add(key, value);
    builder.Finish();
    return std::move(file.bytes);
}

} // namespace flowstep::formats
