#include "engine/formats/function_calls.h"

#include "engine/formats/attr_proto.h"
#include "engine/formats/control_lowering.h"
#include "engine/formats/proto/graph.pb.h"
#include "engine/formats/substitutes.h"
#include "engine/graph/op_registry.h"
#include "engine/graph/signature.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <set>

namespace flowstep::formats {
namespace {

/// The attributes in which a stage of a dataset names its functions.
Strings functionAttrsOf(const proto::NodeDef& stage) {
    Strings names{"dataset_factory", "f",           "predicate",
                  "key_func",        "reduce_func", "window_size_func"};
    std::erase_if(names, [&](const std::string& name) { return !attrOf(stage, name).has_func(); });
    return names;
}

Strings functionsNamedBy(const proto::NodeDef& node) {
    Strings functions;
    for (const std::string& attribute : functionAttrsOf(node))
        functions.push_back(attrOf(node, attribute).func().name());
    return functions;
}

} // namespace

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
    const bool isIndirect = node.op().ends_with("PartitionedCall") || isOfDataset(node);
    for (const std::string& name : isFunctionalControl(node) ? functionsOfControl(node)
                                   : isIndirect              ? functionsNamedBy(node)
                                                             : Strings{node.op()}) {
        const auto found = m_functions.find(name);
        if (found == m_functions.end())
            return {};
        functions.push_back(found->second);
    }
    return functions;
}

bool FunctionCalls::isOfDataset(const proto::NodeDef& node) const {
    if (!node.op().ends_with("Iterator") && node.op().find("Dataset") == std::string::npos)
        return false;
    const OpType* op = findRunnable(m_registry, node.op());
    return op != nullptr &&
           (op->findAttr("results") != nullptr || op->findAttr("key_func_results") != nullptr);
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
    if (isOfDataset(call)) {
        std::vector<proto::NodeDef> bodies;
        int input = 1 + attrOf(call, "Tstate").list().type_size();
        for (std::size_t index = 0; const std::string& attribute : functionAttrsOf(call)) {
            std::ranges::move(
                lendBody(*functions[index++], call, functions.size() > 1 ? attribute : "", input),
                std::back_inserter(bodies));
            call.mutable_attr()->erase(attribute);
        }
        return bodies;
    }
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

/// In the form that `GraphFunction` runs: a placeholder for each part of an element, and an
/// Identity for each result.
std::vector<proto::NodeDef> FunctionCalls::lendBody(const proto::FunctionDef& function,
                                                    proto::NodeDef& stage, const std::string& name,
                                                    int& input) const {
    const proto::FunctionSignature& signature = function.signature();
    const std::string scope = name.empty() ? "" : "/" + name;
    const int captured =
        attrOf(stage, name.empty() ? "Targuments" : "T" + name + "_other_arguments")
            .list()
            .type_size();
    require(captured <= signature.input_arg_size() &&
                (captured == 0 || input + captured <= stage.input_size()),
            "'{}' gives too many arguments to {}.", stage.name(), signature.name());
    std::vector<proto::NodeDef> body;
    const auto addEnd = [&](const char* list, const char* type, const char* typeAttr,
                            const auto& argument) -> auto& {
        auto& names =
            *(*stage.mutable_attr())[name.empty() ? list : name + "_" + list].mutable_list();
        const std::string own = fmt::format("{}/{}_{}", scope, list, names.s_size());
        names.add_s(own + ":0");
        proto::NodeDef& node = body.emplace_back();
        node.set_name(stage.name() + own);
        node.set_op(type);
        (*node.mutable_attr())[typeAttr].set_type(argument.type());
        return node;
    };
    proto::NodeDef call;
    call.set_name(stage.name() + scope);
    for (int index = 0; index < signature.input_arg_size() - captured; ++index)
        call.add_input(
            addEnd("arguments", "Placeholder", "dtype", signature.input_arg(index)).name());
    for (int index = 0; index < captured; ++index)
        call.add_input(stage.input(input++));
    std::ranges::move(copyBody(function, call), std::back_inserter(body));
    for (int index = 0; index < signature.output_arg_size(); ++index) {
        proto::NodeDef& result = addEnd("results", "Identity", "T", signature.output_arg(index));
        result.add_input(call.input(index));
        result.mutable_input()->Add(call.input().begin() + signature.output_arg_size(),
                                    call.input().end());
    }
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
