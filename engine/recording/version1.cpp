// All that is known of version 1 of the .flowtrace file. It turns bytes into bytes and uses none of
// the event structs, so nothing here changes when they do.
//
// A record of version 1 is a 4-byte length, the kind's place in the list below, and then every
// field in a fixed order, without tags. Version 2 numbered the kinds, and the fields of each
// struct, from 1 in that same order.
#include "engine/recording/version1.h"

#include "engine/protocol/wire_bytes.h"
#include "engine/tensor/dtype.h"

namespace flowstep {
namespace {

/// How version 1 wrote a value. All its numbers, counts and lengths are zigzag varints.
struct OldLayout {
    enum class Type : std::uint8_t {
        Number,   ///< Also a bool, an enum, or the bits of a double.
        Text,     ///< The length, and the bytes.
        Tensor,   ///< The dtype. Unless that is 0, the count, and the raw elements or each text.
        List,     ///< The count, and the elements.
        Optional, ///< 0, or 1 and the value.
        Struct,   ///< The fields.
    };

    Type type = Type::Number;
    std::vector<OldLayout> parts; ///< The fields of a struct, or else the one type of element.
};

/// The two kinds that only ever went over the socket have no layout.
std::vector<std::optional<OldLayout>> oldKinds() {
    using Type = OldLayout::Type;
    const auto list = [](const OldLayout& item) { return OldLayout{Type::List, {item}}; };
    const auto optional = [](const OldLayout& value) { return OldLayout{Type::Optional, {value}}; };
    const auto fields = [](std::initializer_list<OldLayout> all) {
        return OldLayout{Type::Struct, all};
    };
    const OldLayout number{Type::Number};
    const OldLayout text{Type::Text};
    const OldLayout numbers = list(number);
    const OldLayout texts = list(text);

    const OldLayout nodeRef = fields({number, number});
    const OldLayout port = fields({number, number});
    const OldLayout ports = list(port);
    const OldLayout line = fields({number, number});
    const OldLayout shape = optional(numbers);
    const OldLayout value = fields({number, numbers, {Type::Tensor}, number, number});
    const OldLayout values = list(value);
    const OldLayout outputType = fields({number, number, shape});
    const OldLayout attribute = fields({text, text});
    const OldLayout queueLayout = fields({number, number, number});
    const OldLayout runFailure = fields({number, text, number});
    const OldLayout actor = fields({number, number, number});
    const OldLayout waiter = fields({actor, number, number, number});
    const OldLayout message = fields({text, texts});
    const OldLayout waitLinks = list(fields({number, nodeRef, number, message, line, line, line}));
    const OldLayout threadStack = fields({number, list(fields({text, line, texts}))});
    const OldLayout diagnosis =
        fields({text, number, message, message, waitLinks, numbers, list(nodeRef)});
    const OldLayout finding = fields({text, message, message, list(nodeRef), line});
    const OldLayout uncaughtError = fields({text, text, line});
    const OldLayout order =
        fields({number, number, number, ports, numbers, list(fields({port, text})), text, number,
                number, number, texts});
    const OldLayout detour = fields({number, number});
    const OldLayout bookmark = fields({text, number, number, number, text, numbers, text, number});
    const OldLayout breakpoint = fields({number, text, number, number, number, number, number});
    const OldLayout nodeAdded =
        fields({nodeRef, text, text, number, ports, numbers, list(outputType), list(attribute),
                line, value, optional(queueLayout), text, text});
    const OldLayout stepEnded =
        fields({number, number, number, number, line, number, number, number, number});

    return {
        fields({number, text, text}),                                         // FileLoaded
        fields({text, text, text}),                                           // OpExplained
        nodeAdded,                                                            // NodeAdded
        fields({nodeRef, ports, numbers}),                                    // NodeRewired
        fields({number, port, shape}),                                        // ShapeSet
        fields({text, number, number, number, number}),                       // NameBound
        fields({number, text, number, number}),                               // ScopeEntered
        fields({number, text}),                                               // ReuseTurnedOn
        fields({number, numbers}),                                            // ControlBlockEntered
        fields({nodeRef, number, number, number, number, shape}),             // VariableCreated
        fields({nodeRef, text}),                                              // VariableReused
        fields({nodeRef, numbers}),                                           // RunnerCreated
        fields({number, number}),                                             // SessionOpened
        fields({number}),                                                     // SessionClosed
        fields({number, number, numbers, ports, ports, numbers}),             // PlanMade
        fields({number, number, number, number, values}),                     // RunBegan
        fields({number, values, optional(runFailure)}),                       // RunEnded
        fields({number, number, number, number, values}),                     // OpChanged
        fields({number, number, value}),                                      // VariableWritten
        fields({number, number, number, queueLayout}),                        // QueueOpened
        fields({number, number, number, values, actor}),                      // ItemEnqueued
        fields({number, number, number, actor}),                              // ItemTaken
        fields({number, actor, number}),                                      // ItemsReleased
        fields({number, actor, number}),                                      // QueueClosed
        fields({number, list(waiter)}),                                       // WaitersChanged
        fields({number, text, text, number, number, nodeRef, number}),        // ThreadStarted
        fields({number, number, number, optional(number), line}),             // ThreadChanged
        fields({number, number, number, text, numbers}),                      // CoordinatorChanged
        fields({number, number, text}),                                       // Printed
        fields({number, text, text}),                                         // FigureDrawn
        stepEnded,                                                            // StepEnded
        fields({number, waitLinks, number, number, line, list(threadStack)}), // Stopped
        fields({diagnosis}),                                                  // Diagnosed
        fields({number, optional(uncaughtError)}),                            // ProgramEnded
        fields({nodeRef, text}),                                              // Collected
        fields({text}),                                                       // GraphOpening
        fields({text, text, texts, texts}),                                   // GraphOpened
        std::nullopt,                                                         // GraphSaved
        fields({message, number}),                                            // Remarked
        fields({number, number}),                                             // Started
        fields({order, number, number}),                                      // Chosen
        std::nullopt,                                                         // ValueSent
        fields({list(detour)}),                                               // ScheduleSet
        fields({number}),                                                     // ClockRead
        fields({finding}),                                                    // Found
        fields({list(bookmark), list(breakpoint), texts}),                    // SavedRehearsal
    };
}

class OldRecordCopier {
public:
    OldRecordCopier(std::string_view record, wire::ByteWriter& out) : m_in(record), m_out(out) {}

    void copyRecord() {
        static const std::vector<std::optional<OldLayout>> kinds = oldKinds();
        const auto place = static_cast<std::size_t>(m_in.number());
        wire::requireWellFormed(place < kinds.size());
        const std::optional<OldLayout>& layout = kinds[place];
        if (!layout)
            wire::failAsMalformed();
        m_out.varint(place + 1);
        copyValue(*layout);
        wire::requireWellFormed(m_in.isAtEnd());
    }

private:
    using Type = OldLayout::Type;

    void copyField(int tag, const OldLayout& layout) {
        if (layout.type == Type::Optional) {
            if (m_in.number() != 0)
                copyField(tag, layout.parts[0]);
        } else if (layout.type == Type::Tensor && m_in.rest().starts_with('\0')) {
            m_in.number(); // It has no value, so it is left out.
        } else {
            const bool isNumber = layout.type == Type::Number;
            m_out.varint(wire::keyOf(tag, isNumber ? wire::Form::Number : wire::Form::Sized));
            copyValue(layout);
        }
    }

    void copyValue(const OldLayout& layout) {
        if (layout.type == Type::Number)
            return m_out.varint(m_in.varint());
        if (layout.type == Type::Text)
            return copyText();
        const std::size_t start = m_out.beginSized();
        if (layout.type == Type::Tensor) {
            copyTensor();
        } else if (layout.type == Type::List) {
            for (std::size_t left = m_in.count(); left > 0; --left)
                copyValue(layout.parts[0]);
        } else {
            int tag = 0;
            for (const OldLayout& field : layout.parts)
                copyField(++tag, field);
        }
        m_out.endSized(start);
    }

    void copyText() { m_out.sized(m_in.raw(m_in.count())); }

    void copyTensor() {
        const std::int64_t dtypeNumber = m_in.number();
        const auto dtype = static_cast<DType>(dtypeNumber);
        const std::size_t count = m_in.count();
        m_out.number(dtypeNumber);
        m_out.number(static_cast<std::int64_t>(count));
        const std::string_view elements = m_in.raw(count * byteWidth(dtype));
        m_out.raw(elements.data(), elements.size());
        for (std::size_t left = dtype == DType::String ? count : 0; left > 0; --left)
            copyText();
    }

    wire::ByteReader m_in;
    wire::ByteWriter& m_out;
};

} // namespace

std::string migrateVersion1(std::string_view block) {
    std::string migrated;
    for (wire::ByteReader records(block); !records.isAtEnd();) {
        std::uint32_t length = 0;
        std::memcpy(&length, records.raw(sizeof length).data(), sizeof length);
        wire::ByteWriter out(migrated);
        OldRecordCopier(records.raw(length), out).copyRecord();
    }
    return migrated;
}

} // namespace flowstep
