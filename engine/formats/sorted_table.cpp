#include "engine/formats/sorted_table.h"

#include "engine/formats/files.h"

#include <filesystem>
#include <fstream>
#include <google/protobuf/io/coded_stream.h>
#include <leveldb/env.h>
#include <leveldb/table.h>
#include <leveldb/table_builder.h>

namespace flowstep::formats {

using leveldb::Slice;
using leveldb::Status;

constexpr int footerBytes = 48;

struct DiskFile : leveldb::RandomAccessFile {
    explicit DiskFile(const std::string& path) : stream(path, std::ios::binary) {
        std::error_code error;
        size = std::filesystem::file_size(path, error);
        if (error || !stream)
            failOnFile("read", path, error ? error.value() : errno);
    }

    Status Read(std::uint64_t offset, std::size_t count, Slice* result,
                char* scratch) const override {
        if (offset > size || count > size - offset ||
            !stream.seekg(static_cast<std::streamoff>(offset))
                 .read(scratch, static_cast<std::streamsize>(count)))
            return Status::Corruption("a block lies outside the file");
        *result = Slice(scratch, count);
        return Status::OK();
    }

    /// Empty if the file is too short.
    std::string footer() const {
        std::string bytes(footerBytes, '\0');
        Slice read;
        return Read(size - footerBytes, footerBytes, &read, bytes.data()).ok() ? bytes : "";
    }

    mutable std::ifstream stream;
    std::uint64_t size = 0;
};

namespace {

struct MemoryFile : leveldb::WritableFile {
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
bool hasSaneFooter(const DiskFile& file) {
    constexpr int offsetsAndSizes = 4;
    const std::string bytes = file.footer();
    google::protobuf::io::CodedInputStream footer(
        reinterpret_cast<const std::uint8_t*>(bytes.data()), static_cast<int>(bytes.size()));
    for (int field = 0; field < offsetsAndSizes; ++field)
        if (std::uint64_t number = 0; !footer.ReadVarint64(&number) || number > file.size)
            return false;
    return true;
}

} // namespace

struct TableFile::Opened {
    explicit Opened(const std::string& path) : path(path), file(path) {
        check(hasSaneFooter(file) ? Status::OK() : Status::Corruption("bad footer"));
        leveldb::Options options;
        options.paranoid_checks = true;
        leveldb::Table* opened = nullptr;
        check(leveldb::Table::Open(options, &file, file.size, &opened));
        table.reset(opened);
    }

    void check(const Status& status) const {
        if (!status.ok())
            fail(ErrorCode::DataLoss, "'{}' is damaged, or no checkpoint ({}).", path,
                 status.ToString());
    }

    std::unique_ptr<leveldb::Iterator> newIterator() const {
        leveldb::ReadOptions reading;
        reading.verify_checksums = true;
        return std::unique_ptr<leveldb::Iterator>(table->NewIterator(reading));
    }

    std::string path;
    DiskFile file;
    std::unique_ptr<leveldb::Table> table;
};

TableFile::TableFile(const std::string& path) : m_opened(std::make_unique<Opened>(path)) {}

TableFile::~TableFile() = default;

SortedTable TableFile::all() const {
    const auto entry = m_opened->newIterator();
    SortedTable table;
    for (entry->SeekToFirst(); entry->Valid(); entry->Next())
        table.emplace(entry->key().ToString(), entry->value().ToString());
    m_opened->check(entry->status());
    return table;
}

std::optional<std::string> TableFile::find(const std::string& key) const {
    const auto entry = m_opened->newIterator();
    entry->Seek(key);
    m_opened->check(entry->status());
    return entry->Valid() && entry->key() == key ? std::optional(entry->value().ToString())
                                                 : std::nullopt;
}

bool isTableFile(const std::string& path) {
    std::error_code error;
    return std::filesystem::is_regular_file(path, error) &&
           DiskFile(path).footer().ends_with("\x57\xfb\x80\x8b\x24\x75\x47\xdb");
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
