#include "engine/formats/function_calls.h"

#include "engine/formats/attr_proto.h"
#include "engine/formats/control_lowering.h"
#include "engine/formats/proto/graph.pb.h"
#include "engine/graph/op_registry.h"
#include "engine/graph/signature.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <set>

namespace flowstep::formats {

FunctionCalls::FunctionCalls(const proto::FunctionDefLibrary& library, const OpRegistry& registry)
    : m_registry(registry) {
    for (const proto::FunctionDef& function : library.function())
        m_functions[function.signature().name()] = &function;
}

std::vector<const proto::FunctionDef*>
FunctionCalls::functionsOf(const proto::NodeDef& node) const {
    std::vector<const proto::FunctionDef*> functions;
    if (m_functions.empty())
        return functions;
    const bool isIndirect = node.op().ends_with("PartitionedCall");
    for (const std::string& name :
         isFunctionalControl(node)
             ? functionsOfControl(node)
             : Strings{isIndirect ? attrOf(node, "f").func().name() : node.op()}) {
        const auto found = m_functions.find(name);
        if (found == m_functions.end())
            return {};
        functions.push_back(found->second);
    }
    return functions;
}

const std::string& FunctionCalls::calleeOf(const proto::NodeDef& call) const {
    return functionsOf(call).back()->signature().name();
}

int FunctionCalls::firstOutput(const proto::NodeDef& node, const std::string& name) const {
    int index = 0;
    if (const OpType* op = m_registry.find(node.op())) {
        for (const ArgumentSpec& output : op->outputs) {
            if (output.name == name)
                return index;
            index += output.hasTypeList() ? attrOf(node, output.typeAttr).list().type_size()
                     : output.isList      ? static_cast<int>(attrOf(node, output.countAttr).i())
                                          : 1;
        }
    } else if (const auto called = m_functions.find(node.op()); called != m_functions.end()) {
        for (const auto& output : called->second->signature().output_arg()) {
            if (output.name() == name)
                return index;
            ++index;
        }
    }
    return 0;
}

std::vector<proto::NodeDef>
FunctionCalls::expand(proto::NodeDef& call, const std::unordered_set<std::string>& taken) const {
    const std::vector<const proto::FunctionDef*> functions = functionsOf(call);
    std::vector<proto::NodeDef> body = isFunctionalControl(call)
                                           ? lowerControl(call, functions, taken)
                                           : copyBody(*functions.back(), call);
    const proto::AttrValue shapes = attrOf(call, "_output_shapes");
    const auto& results = functions.back()->signature().output_arg();
    call.clear_attr();
    call.set_op(results.empty() ? "NoOp" : "IdentityN");
    (*call.mutable_attr())["_output_shapes"] = shapes;
    for (const auto& result : results)
        (*call.mutable_attr())["T"].mutable_list()->add_type(result.type());
    return body;
}

std::vector<proto::NodeDef> FunctionCalls::copyBody(const proto::FunctionDef& function,
                                                    proto::NodeDef& call) const {
    const proto::FunctionSignature& signature = function.signature();
    const std::string prefix = call.name() + "/";
    Strings arguments;
    Strings waits;
    for (const std::string& input : call.input())
        (input.starts_with('^') ? waits : arguments).push_back(input);
    require(arguments.size() == signature.input_arg_size(),
            "'{}' gives {} argument(s) to {}, which takes {}.", call.name(), arguments.size(),
            signature.name(), signature.input_arg_size());

    std::map<std::string, std::string> outerNames;
    for (int index = 0; index < signature.input_arg_size(); ++index)
        outerNames[signature.input_arg(index).name()] = arguments[index];
    std::map<std::string, const proto::NodeDef*> nodes;
    for (const proto::NodeDef& node : function.node_def())
        nodes[node.name()] = &node;
    const auto translated = [&](const std::string& input) {
        const bool isControl = input.starts_with('^');
        const Strings parts = absl::StrSplit(input.substr(int{isControl}), ':');
        if (const auto outer = outerNames.find(parts[0]); outer != outerNames.end())
            return isControl ? "^" + outer->second.substr(0, outer->second.find(':'))
                             : outer->second;
        if (isControl)
            return "^" + prefix + parts[0];
        int index = 0;
        require(parts.size() == 3 && nodes.contains(parts[0]) && absl::SimpleAtoi(parts[2], &index),
                "The function {} uses '{}', which it does not have.", signature.name(), input);
        return fmt::format("{}{}:{}", prefix, parts[0],
                           firstOutput(*nodes[parts[0]], parts[1]) + index);
    };

    std::vector<proto::NodeDef> body(function.node_def().begin(), function.node_def().end());
    for (proto::NodeDef& node : body) {
        node.set_name(prefix + node.name());
        // An op that follows another of the body waits through that. A call may start before all
        // of its inputs are there.
        const bool follows = std::ranges::any_of(node.input(), [&](const std::string& input) {
            return input.find(':') != std::string::npos;
        });
        for (std::string& input : *node.mutable_input())
            input = translated(input);
        if (!follows || isCall(node))
            node.mutable_input()->Add(waits.begin(), waits.end());
    }

    call.clear_input();
    for (const auto& output : signature.output_arg()) {
        const auto result = function.ret().find(output.name());
        require(result != function.ret().end(), "The function {} gives no '{}'.", signature.name(),
                output.name());
        call.add_input(translated(result->second));
    }
    std::set<std::string> effects(waits.begin(), waits.end());
    for (const auto& effect : function.control_ret())
        effects.insert(translated("^" + effect.second));
    call.mutable_input()->Add(effects.begin(), effects.end());
    return body;
}

} // namespace flowstep::formats
