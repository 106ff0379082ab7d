#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace flowstep {

/// Notices when any process reads one of some files.
class ReadWatch {
public:
    explicit ReadWatch(const std::vector<std::string>& paths);
    ~ReadWatch();
    ReadWatch(const ReadWatch&) = delete;
    ReadWatch& operator=(const ReadWatch&) = delete;

    /// One that has been read since the last call.
    std::optional<std::string> nextRead() const;

private:
    int m_notices;
    std::map<int, std::string> m_watched;
};

} // namespace flowstep
