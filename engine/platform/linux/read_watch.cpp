#include "engine/platform/read_watch.h"

#include <sys/inotify.h>
#include <unistd.h>

namespace flowstep {

constexpr std::uint32_t signsOfReading = IN_ACCESS | IN_CLOSE_NOWRITE;

ReadWatch::ReadWatch(const std::vector<std::string>& paths)
    : m_notices(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
    for (const std::string& path : paths)
        m_watched[inotify_add_watch(m_notices, path.c_str(), signsOfReading)] = path;
}

ReadWatch::~ReadWatch() {
    close(m_notices);
}

std::optional<std::string> ReadWatch::nextRead() const {
    // A notice about a file has no name after it.
    for (inotify_event notice{}; read(m_notices, &notice, sizeof notice) > 0;)
        if ((notice.mask & signsOfReading) != 0)
            return m_watched.at(notice.wd);
    return std::nullopt;
}

} // namespace flowstep
