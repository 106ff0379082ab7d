#include "engine/recording/event_texts.h"

namespace flowstep {
namespace {

template <class T, class... Kinds>
concept OneOf = (std::is_same_v<std::remove_const_t<T>, Kinds> || ...);

/// Edits the texts of an event. In one that is const it only finds out whether any would change,
/// so that the many events without such a text need no copy.
class TextEditor {
public:
    explicit TextEditor(const TextEdits& edits) : m_edits(edits) {}

    bool hasFoundChange() const { return m_hasFoundChange; }

    template <class Kind>
    void visit(Kind& record) {
        using namespace event;
        if constexpr (OneOf<Kind, Event, Reply>) {
            std::visit([this](auto& kind) { visit(kind); }, record);
        } else if constexpr (OneOf<Kind, FileLoaded, GraphOpening>) {
            edit(record.path, m_edits.file);
        } else if constexpr (OneOf<Kind, GraphOpened>) {
            edit(record.checkpoint, m_edits.file);
            shown(record.faults, record.warnings);
        } else if constexpr (OneOf<Kind, Chosen>) {
            edit(record.order.path, m_edits.file);
            for (auto& feed : record.order.feeds)
                edit(feed.value, m_edits.given);
            for (auto& value : record.order.values)
                edit(value, m_edits.given);
        } else if constexpr (OneOf<Kind, SavedRehearsal>) {
            for (auto& argument : record.arguments)
                edit(argument, m_edits.given);
            for (auto& breakpoint : record.breakpoints) {
                if (breakpoint.kind == BreakKind::Line)
                    edit(breakpoint.subject, m_edits.file);
                edit(breakpoint.condition, m_edits.shown);
            }
        } else {
            visitShown(record);
        }
    }

private:
    template <class Kind>
    void visitShown(Kind& record) {
        using namespace event;
        if constexpr (OneOf<Kind, std::string>)
            edit(record, m_edits.shown);
        else if constexpr (OneOf<Kind, Tensor>)
            visitStrings(record);
        else if constexpr (requires { record.begin(); })
            std::ranges::for_each(record, [this](auto& item) { shown(item); });
        else if constexpr (requires { record.has_value(); })
            record ? shown(*record) : void();
        else if constexpr (OneOf<Kind, Printed, AttributeText>)
            shown(record.text);
        else if constexpr (OneOf<Kind, Remarked, RunFailure, UncaughtError>)
            shown(record.message);
        else if constexpr (OneOf<Kind, NameBound, ThreadStarted>)
            shown(record.name);
        else if constexpr (OneOf<Kind, Message>)
            shown(record.arguments);
        else if constexpr (OneOf<Kind, ValueSummary>)
            shown(record.head);
        else if constexpr (OneOf<Kind, reply::ValueSent>)
            shown(record.elements);
        else if constexpr (OneOf<Kind, NodeAdded>)
            shown(record.attributes, record.constant, record.obstacle);
        else if constexpr (OneOf<Kind, RunBegan>)
            shown(record.feeds);
        else if constexpr (OneOf<Kind, RunEnded>)
            shown(record.fetches, record.failure);
        else if constexpr (OneOf<Kind, OpChanged>)
            shown(record.outputs);
        else if constexpr (OneOf<Kind, VariableWritten, WeightsFound>)
            shown(record.value);
        else if constexpr (OneOf<Kind, ItemEnqueued, StageSlot>)
            shown(record.components);
        else if constexpr (OneOf<Kind, StageChanged>)
            shown(record.changed);
        else if constexpr (OneOf<Kind, reply::Inspected>)
            shown(record.value, record.parts, record.elements, record.error);
        else if constexpr (OneOf<Kind, reply::PythonValue>)
            shown(record.name, record.text, record.array);
        else if constexpr (OneOf<Kind, FigureDrawn>)
            shown(record.title);
        else if constexpr (OneOf<Kind, ProgramEnded>)
            shown(record.error);
        else if constexpr (OneOf<Kind, Stopped>)
            shown(record.waits, record.stacks, record.error, record.conditionError);
        else if constexpr (OneOf<Kind, ThreadStack>)
            shown(record.frames);
        else if constexpr (OneOf<Kind, StackFrame>)
            shown(record.locals);
        else if constexpr (OneOf<Kind, WaitLink>)
            shown(record.sentence);
        else if constexpr (OneOf<Kind, Diagnosed>)
            shown(record.diagnosis.cause, record.diagnosis.fix, record.diagnosis.chain,
                  record.diagnosis.helpers);
        else if constexpr (OneOf<Kind, Found>)
            shown(record.finding.why, record.finding.fix, record.finding.evidence);
        else if constexpr (OneOf<Kind, CurveAdded>)
            shown(record.name, record.folder);
    }

    template <class... Parts>
    void shown(Parts&... parts) {
        (visitShown(parts), ...);
    }

    void visitStrings(const Tensor& tensor) {
        if (tensor.dtype() == DType::String)
            for (const std::string& text : tensor.values<std::string>())
                edit(text, m_edits.shown);
    }
    void visitStrings(Tensor& tensor) {
        if (tensor.dtype() != DType::String)
            return;
        tensor = tensor.clone(); // The original event shares its buffer.
        for (std::string& text : tensor.mutableValues<std::string>())
            edit(text, m_edits.shown);
    }

    void edit(const std::string& text, const TextEdit& change) {
        m_hasFoundChange = m_hasFoundChange || (change && change(text));
    }
    static void edit(std::string& text, const TextEdit& change) {
        if (std::optional<std::string> changed = change ? change(text) : std::nullopt)
            text = std::move(*changed);
    }

    const TextEdits& m_edits;
    bool m_hasFoundChange = false;
};

template <class T>
std::optional<T> editedCopy(const T& original, const TextEdits& edits) {
    TextEditor editor(edits);
    editor.visit(original);
    if (!editor.hasFoundChange())
        return std::nullopt;
    T edited = original;
    editor.visit(edited);
    return edited;
}

} // namespace

std::optional<Event> withTextsEdited(const Event& event, const TextEdits& edits) {
    return editedCopy(event, edits);
}

std::optional<Reply> withTextsEdited(const Reply& reply, const TextEdits& edits) {
    return editedCopy(reply, edits);
}

Tensor withTextsEdited(const Tensor& tensor, const TextEdit& edit) {
    return editedCopy(tensor, {.shown = edit}).value_or(Tensor());
}

std::optional<SavedRehearsal> withTextsEdited(const SavedRehearsal& rehearsal,
                                              const TextEdits& edits) {
    return editedCopy(rehearsal, edits);
}

} // namespace flowstep
