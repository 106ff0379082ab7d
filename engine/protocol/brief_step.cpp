#include "engine/protocol/brief_step.h"

#include "engine/protocol/wire_bytes.h"

namespace flowstep {
namespace {

using event::OpState;

/// The fields start with these three bytes.
enum Place : std::uint8_t { Flags, OutputCount, ReadyCount, PlaceCount };
enum Flag : std::uint8_t { IsDead = 1, IsQuiet = 2 };

constexpr std::size_t longestInt = 5;
constexpr std::size_t longestNumber = 10;

[[gnu::always_inline]] inline void put(char8_t*& place, std::int64_t number) {
    place = wire::putVarint(place, wire::zigzagOf(number));
}

int takeInt(wire::ByteReader& in) {
    const std::int64_t number = in.number();
    wire::requireWellFormed(number >= INT32_MIN && number <= INT32_MAX);
    return static_cast<int>(number);
}

ValueSummary takeOutput(wire::ByteReader& in) {
    const int number = takeInt(in);
    const auto dtype = static_cast<DType>(number);
    wire::requireWellFormed(static_cast<int>(dtype) == number);
    if (dtype == DType::Invalid)
        return {};
    Shape shape;
    std::int64_t size = 1;
    for (std::size_t rank = in.count(); rank > 0; --rank) {
        const std::int64_t length = in.number();
        wire::requireWellFormed(length > 0 && length <= ValueSummary::maxElements / size);
        size *= length;
        shape.push_back(length);
    }
    wire::requireWellFormed(byteWidth(dtype) > 0);
    Tensor whole(dtype, shape);
    const std::span bytes = whole.mutableBytes();
    std::memcpy(bytes.data(), in.raw(bytes.size()).data(), bytes.size());
    if (dtype == DType::Bool)
        for (std::byte& truth : bytes)
            truth = std::byte{truth != std::byte{0}};
    ValueSummary summary = summarize(whole);
    summary.buffer = in.number();
    return summary;
}

/// Gives the node that has fired.
NodeId takeChanges(wire::ByteReader& in, RunId run, BriefStep::EventUser use) {
    const std::string_view head = in.raw(PlaceCount);
    const NodeId node = takeInt(in);
    const int iteration = takeInt(in);
    Event event = event::OpChanged{
        run, node, (head[Flags] & IsDead) != 0 ? OpState::Dead : OpState::Done, iteration};
    auto& change = std::get<event::OpChanged>(event);
    for (int index = 0; index < head[OutputCount]; ++index)
        change.outputs.push_back(takeOutput(in));
    use(event);
    for (int index = 0; index < head[ReadyCount]; ++index) {
        change = {run, node + takeInt(in), OpState::Ready, iteration + takeInt(in)};
        use(event);
    }
    return node;
}

} // namespace

void BriefStep::begin(NodeId node, int iteration, bool isDead) {
    char8_t* next = &m_bytes[headBytes];
    *next++ = isDead ? IsDead : 0;
    *next++ = 0;
    *next++ = 0;
    put(next, m_node = node);
    put(next, m_iteration = iteration);
    m_next = next;
}

bool BriefStep::addOutput(const Tensor& output) {
    const std::span bytes = output.hasValue() ? output.bytes() : std::span<const std::byte>();
    const Shape& shape = output.shape();
    // A byte each for the dtype, the rank and the sizes. The buffer's number and the clock follow.
    if (output.size() > ValueSummary::maxElements || (output.hasValue() && bytes.empty()) ||
        4 + shape.rank() + bytes.size() + 2 * longestNumber > room())
        return false;
    ++m_bytes[headBytes + OutputCount];
    char8_t* next = m_next;
    put(next, static_cast<int>(output.dtype()));
    if (output.hasValue()) {
        put(next, shape.rank());
        for (const std::int64_t length : shape)
            put(next, length);
        if (bytes.size() == sizeof(float)) // The usual size is worth no call.
            std::memcpy(next, bytes.data(), sizeof(float));
        else
            std::memcpy(next, bytes.data(), bytes.size());
        next += bytes.size();
        put(next, static_cast<std::int64_t>(output.buffer()->variableTag));
    }
    m_next = next;
    return true;
}

bool BriefStep::addReady(NodeId node, int iteration) {
    if (2 * longestInt + longestNumber > room())
        return false;
    ++m_bytes[headBytes + ReadyCount];
    char8_t* next = m_next;
    put(next, node - m_node);
    put(next, iteration - m_iteration);
    m_next = next;
    return true;
}

std::string_view BriefStep::end(const event::StepEnded& step, const event::StepEnded& before) {
    if (!isOpen() || step.kind != event::StepKind::OpFired || step.isNotable ||
        step.node != m_node || step.endsRun || step.depth != 0 || step.thread != before.thread ||
        step.run != before.run || step.line != before.line)
        return {};
    m_bytes[headBytes + Flags] |= step.isQuiet ? IsQuiet : 0;
    char8_t* next = std::exchange(m_next, nullptr);
    put(next, step.clock - before.clock);
    m_bytes[1] = static_cast<char8_t>(next - &m_bytes[headBytes]);
    return {reinterpret_cast<const char*>(m_bytes.data()), reinterpret_cast<const char*>(next)};
}

void BriefStep::spellOut(RunId run, EventUser use) {
    wire::ByteReader in({reinterpret_cast<const char*>(&m_bytes[headBytes]),
                         reinterpret_cast<const char*>(std::exchange(m_next, nullptr))});
    takeChanges(in, run, use);
}

void BriefStep::expand(std::string_view fields, const event::StepEnded& before, EventUser use) {
    wire::ByteReader in(fields);
    const NodeId node = takeChanges(in, before.run, use);
    const event::StepEnded step{.kind = event::StepKind::OpFired,
                                .thread = before.thread,
                                .run = before.run,
                                .node = node,
                                .line = before.line,
                                .clock = before.clock + in.number(),
                                .isQuiet = (fields[Flags] & IsQuiet) != 0};
    wire::requireWellFormed(in.isAtEnd());
    use(step);
}

} // namespace flowstep
