#include "engine/protocol/wire.h"

#include "engine/protocol/brief_step.h"
#include "engine/protocol/wire_codec.h"

namespace flowstep {
namespace {

template <class... Events, class... Others>
constexpr bool haveDistinctTags(std::type_identity<std::variant<Events...>> /*first*/,
                                std::type_identity<std::variant<Others...>> /*second*/) {
    return wire::areDistinct<Events::tag..., Others::tag..., BriefStep::tag>;
}

template <class Kind>
void appendKind(std::string& bytes, const Kind& value) {
    wire::Encoder encoder(bytes);
    encoder.out.varint(Kind::tag);
    encoder.write(value);
}

/// Most records are of two kinds, which are worth a body without calls.
template <class Kind>
[[gnu::flatten]] void appendCommonKind(std::string& bytes, const Kind& value) {
    appendKind(bytes, value);
}

struct Record {
    std::uint64_t tag = 0;
    std::string_view fields;
    std::string_view whole;
};

std::optional<Record> takeRecord(std::string_view& bytes) {
    wire::ByteReader reader(bytes);
    const std::optional<std::uint64_t> tag = reader.tryVarint();
    std::string_view rest = reader.rest();
    const std::optional<std::string_view> fields = wire::takeSized(rest);
    if (!tag || !fields)
        return std::nullopt;
    const Record record{*tag, *fields, bytes.substr(0, bytes.size() - rest.size())};
    bytes = rest;
    return record;
}

/// Tells whether the record is of one of these kinds.
template <class... Kinds>
bool tryDecode(const Record& record, std::variant<Kinds...>& value) {
    static_assert(wire::areDistinct<Kinds::tag...>, "Two kinds have the same tag.");
    return ((record.tag == Kinds::tag &&
             (wire::Decoder(record.fields).readFields(value.template emplace<Kinds>()), true)) ||
            ...);
}

/// To skip an unknown kind would show a run that never happened.
template <class Variant>
void decode(const Record& record, Variant& value) {
    if (!tryDecode(record, value))
        fail(ErrorCode::Unimplemented,
             "The run has a record of kind {}, which this Flowstep does not know. Open it with a "
             "newer one.",
             record.tag);
}

template <class Variant>
std::optional<Variant> takeOne(std::string_view& bytes) {
    std::optional<Variant> value;
    if (const std::optional<Record> record = takeRecord(bytes))
        decode(*record, value.emplace());
    return value;
}

/// Takes a stream in which other records stand between the events.
template <class Other>
void takeEventsAnd(std::string_view& bytes, const auto& onEvent, const auto& onOther) {
    static_assert(haveDistinctTags(std::type_identity<Event>(), std::type_identity<Other>()),
                  "Two kinds have the same tag.");
    Event event;
    while (const std::optional<Record> record = takeRecord(bytes)) {
        if (tryDecode(*record, event))
            onEvent(event, record->whole);
        else
            onOther(*record);
    }
}

} // namespace

void appendRecord(std::string& bytes, const Event& event) {
    if (const auto* change = std::get_if<event::OpChanged>(&event))
        appendCommonKind(bytes, *change);
    else if (const auto* step = std::get_if<event::StepEnded>(&event))
        appendCommonKind(bytes, *step);
    else
        std::visit([&](const auto& kind) { appendKind(bytes, kind); }, event);
}

void appendRecord(std::string& bytes, const Reply& reply) {
    std::visit([&](const auto& kind) { appendKind(bytes, kind); }, reply);
}

void appendRecord(std::string& bytes, const Command& command) {
    std::visit([&](const auto& kind) { appendKind(bytes, kind); }, command);
}

void appendRecord(std::string& bytes, const SavedRehearsal& rehearsal) {
    appendKind(bytes, rehearsal);
}

std::optional<Event> takeEvent(std::string_view& bytes) {
    return takeOne<Event>(bytes);
}

std::optional<Command> takeCommand(std::string_view& bytes) {
    return takeOne<Command>(bytes);
}

void takeWorkerOutput(std::string_view& bytes, const EventHandler& onEvent,
                      const ReplyHandler& onReply) {
    takeEventsAnd<Reply>(bytes, onEvent, [&](const Record& record) {
        Reply reply;
        decode(record, reply);
        onReply(reply);
    });
}

void takeSavedRecords(std::string_view& bytes, const EventHandler& onEvent,
                      const RehearsalHandler& onRehearsal, event::StepEnded& lastStep) {
    const auto take = [&](const Event& event, std::string_view record = {}) {
        if (const auto* step = std::get_if<event::StepEnded>(&event))
            lastStep = *step;
        onEvent(event, record);
    };
    using Other = std::variant<SavedRehearsal>;
    takeEventsAnd<Other>(bytes, take, [&](const Record& record) {
        if (record.tag == BriefStep::tag)
            return BriefStep::expand(record.fields, lastStep, take);
        Other other;
        decode(record, other);
        std::visit(onRehearsal, other);
    });
}

} // namespace flowstep
