#pragma once

#include "engine/formats/file_streams.h"

#include <set>

namespace flowstep::formats {

struct EventTime {
    double wallTime = 0; ///< Seconds since 1970.
    std::int64_t step = 0;
};

/// Writes the events file that TensorBoard reads. Each event reaches the file at once.
class EventsWriter {
public:
    /// Makes the folder. The file is named after the time and this computer; a writer that gets
    /// the name of an earlier one adds to its file.
    EventsWriter(const std::string& folder, double wallTime, const std::string& suffix = {});

    const std::string& path() const { return m_path; }
    std::string folder() const { return m_path.substr(0, m_path.rfind('/')); }

    // The strings are serialized messages.
    void addEvent(const std::string& event);
    /// Only the first summary with a tag keeps its metadata.
    void addSummary(const std::string& summary, EventTime time);

private:
    std::string m_path;
    OutputFile m_file;
    std::set<std::string> m_seenTags;
};

} // namespace flowstep::formats
