#include "engine/formats/events_writer.h"

#include "engine/formats/files.h"
#include "engine/formats/messages.h"
#include "engine/formats/proto/event.pb.h"
#include "engine/formats/records.h"

#include <sys/utsname.h>

namespace flowstep::formats {
namespace {

std::string prepareFile(const std::string& folder, double wallTime, const std::string& suffix) {
    makeFolders(folder);
    utsname computer{};
    uname(&computer);
    return fmt::format("{}/events.out.tfevents.{:010}.{}{}", folder.empty() ? "." : folder,
                       static_cast<std::int64_t>(wallTime), +computer.nodename, suffix);
}

proto::Event eventAt(EventTime time) {
    proto::Event event;
    event.set_wall_time(time.wallTime);
    event.set_step(time.step);
    return event;
}

} // namespace

EventsWriter::EventsWriter(const std::string& folder, double wallTime, const std::string& suffix)
    : m_path(prepareFile(folder, wallTime, suffix)), m_file(m_path, Compression::None, true) {
    proto::Event event = eventAt({wallTime});
    event.set_file_version("brain.Event:2");
    addEvent(serialize(event));
}

void EventsWriter::addEvent(const std::string& event) {
    writeRecord(m_file, event);
    m_file.flush();
}

void EventsWriter::addSummary(const std::string& summary, EventTime time) {
    proto::Event event = eventAt(time);
    parseBinary(summary, *event.mutable_summary(), "Summary");
    for (proto::Summary::Value& value : *event.mutable_summary()->mutable_value())
        if (!m_seenTags.insert(value.tag()).second)
            value.clear_metadata();
    addEvent(serialize(event));
}

} // namespace flowstep::formats
