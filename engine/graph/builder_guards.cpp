#include "engine/graph/builder.h"
#include "engine/graph/graph.h"
#include "engine/graph/name_letters.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <utility>

namespace flowstep {
namespace {

void checkName(const std::string& name, bool isAtRoot) {
    if (!hasOnlyNameLetters(name))
        fail(ErrorCode::Value, "'{}' is not a valid name: use letters, digits and _ . - / only.",
             name);
    if (isAtRoot && !absl::ascii_isalnum(name[0]) && name[0] != '.')
        fail(ErrorCode::Value, "'{}' is not a valid name: start it with a letter or a digit.",
             name);
}

} // namespace

NameScope::NameScope(Builder& builder, const Name& name, std::string_view defaultName)
    : BuilderGuard(builder), m_outer(builder.m_nameScope) {
    std::string path = name.value_or(std::string(defaultName));
    if (!path.empty()) {
        checkName(path, m_outer.empty());
        if (path.ends_with('/'))
            path.pop_back();
        else
            path = builder.graph().uniqueName(m_outer.empty() ? path : m_outer + "/" + path);
        m_name = path + "/";
    }
    builder.m_nameScope = std::move(path);
}

NameScope::~NameScope() {
    m_builder.m_nameScope = std::move(m_outer);
}

ControlDependencies::ControlDependencies(Builder& builder, const Nodes& dependencies)
    : BuilderGuard(builder) {
    for (const Node* dependency : dependencies)
        if (dependency->graph != &builder.graph())
            fail(ErrorCode::Value,
                 "'{}' belongs to another graph, so nothing here can wait for it.",
                 dependency->name);
    builder.m_controlBlocks.push_back({dependencies, {}});
}

ControlDependencies::~ControlDependencies() {
    // A program may leave its blocks out of order, by calling __exit__ itself.
    if (!m_builder.m_controlBlocks.empty())
        m_builder.m_controlBlocks.pop_back();
}

OutsideControl::OutsideControl(Builder& builder)
    : BuilderGuard(builder), m_blocks(std::exchange(builder.m_controlBlocks, {})),
      m_context(std::exchange(builder.m_context, nullptr)) {}

OutsideControl::~OutsideControl() {
    m_builder.m_controlBlocks = std::move(m_blocks);
    m_builder.m_context = m_context;
}

InContext::InContext(Builder& builder, ControlFlowContext* context)
    : BuilderGuard(builder), m_outer(std::exchange(builder.m_context, context)) {}

InContext::~InContext() {
    m_builder.m_context = m_outer;
}

ColocateWith::ColocateWith(Builder& builder, const Node* node, bool ignoresExisting)
    : BuilderGuard(builder), m_outer(builder.m_colocation) {
    if (ignoresExisting)
        builder.m_colocation.clear();
    if (node != nullptr)
        addColocation(builder.m_colocation, *node);
}

ColocateWith::ColocateWith(Builder& builder, const std::string& nodeName)
    : BuilderGuard(builder), m_outer(builder.m_colocation) {
    addColocation(builder.m_colocation, nodeName);
}

ColocateWith::~ColocateWith() {
    m_builder.m_colocation = std::move(m_outer);
}

InContainer::InContainer(Builder& builder, std::string container)
    : BuilderGuard(builder), m_outer(std::exchange(builder.m_container, std::move(container))) {}

InContainer::~InContainer() {
    m_builder.m_container = std::move(m_outer);
}

} // namespace flowstep
