#include "engine/formats/control_lowering.h"

#include "engine/formats/attr_proto.h"
#include "engine/formats/proto/graph.pb.h"

#include <algorithm>
#include <deque>
#include <map>

namespace flowstep::formats {
namespace {

std::string_view kindOfControl(const proto::NodeDef& node) {
    constexpr std::string_view prefix = "Stateless";
    return std::string_view(node.op()).substr(node.op().starts_with(prefix) ? prefix.size() : 0);
}

/// Whether a loop's body gives that argument back as it is.
bool keepsArgument(const proto::FunctionDef& body, int index,
                   const std::map<std::string, std::string>& aliases) {
    const auto result = body.ret().find(body.signature().output_arg(index).name());
    std::string source = result != body.ret().end() ? result->second : "";
    for (std::size_t hop = 0; hop < aliases.size(); ++hop) {
        const auto alias = aliases.find(source.substr(0, source.find(':')));
        if (alias == aliases.end())
            break;
        source = alias->second;
    }
    return source == body.signature().input_arg(index).name();
}

class Lowering {
public:
    Lowering(proto::NodeDef& node, const std::vector<const proto::FunctionDef*>& functions,
             const std::unordered_set<std::string>& taken)
        : m_node(node), m_functions(functions), m_taken(taken) {
        for (const std::string& input : node.input())
            (input.starts_with('^') ? m_waits : m_inputs).push_back(input);
        require(!m_inputs.empty() && !functions.empty(), "'{}' has no input or no function.",
                node.name());
        node.clear_input();
    }

    std::vector<proto::NodeDef> lower() {
        if (kindOfControl(m_node) == "While")
            lowerLoop();
        else
            lowerBranches(kindOfControl(m_node) == "If" ? branchesOfIf() : branchesOfCase());
        return {m_parts.begin(), m_parts.end()};
    }

private:
    struct Branch {
        std::string name;
        std::string test;
        int side = 1; ///< The output of a Switch on that test which leads to it.
    };

    static std::string output(const std::string& node, int index) {
        return fmt::format("{}:{}", node, index);
    }

    proto::NodeDef& add(const std::string& name, const char* type, const Strings& inputs) {
        std::string path = m_node.name() + "/" + name;
        while (m_taken.contains(path))
            path += '_';
        proto::NodeDef& part = m_parts.emplace_back();
        part.set_name(path);
        part.set_op(type);
        part.set_device(m_node.device());
        part.mutable_input()->Add(inputs.begin(), inputs.end());
        return part;
    }

    std::string addMerge(const std::string& name, const Strings& inputs) {
        proto::NodeDef& merge = add(name, "Merge", inputs);
        (*merge.mutable_attr())["N"].set_i(std::ssize(inputs));
        return merge.name();
    }

    std::string addCall(const std::string& name, std::size_t function, Strings arguments,
                        const std::string& pivot) {
        arguments.push_back("^" + pivot);
        proto::NodeDef& call = add(name, "PartitionedCall", arguments);
        (*call.mutable_attr())["f"].mutable_func()->set_name(
            m_functions[function]->signature().name());
        return call.name();
    }

    std::string asTruth(const std::string& tensor, proto::DataType type) {
        if (type == proto::DT_BOOL)
            return tensor;
        proto::NodeDef& cast = add("as_bool", "Cast", {tensor});
        (*cast.mutable_attr())["DstT"].set_type(proto::DT_BOOL);
        return cast.name();
    }

    /// All else in a branch takes this, and so waits for what the op had to wait for.
    std::string addChooser(const std::string& name) {
        Strings inputs{m_inputs[0]};
        inputs.insert(inputs.end(), m_waits.begin(), m_waits.end());
        return add(name, "Identity", inputs).name();
    }

    std::vector<Branch> branchesOfIf() {
        const std::string test = asTruth(addChooser("pred_id"), attrOf(m_node, "Tcond").type());
        return {{"then", test, 1}, {"else", test, 0}};
    }

    /// The last branch is also for any number that has none.
    std::vector<Branch> branchesOfCase() {
        const std::string index = addChooser("index");
        const auto compared = [&](const std::string& name, const char* type, int number) {
            proto::NodeDef& constant = add(name + "/y", "Const", {"^" + index});
            (*constant.mutable_attr())["dtype"].set_type(proto::DT_INT32);
            proto::TensorProto& value = *(*constant.mutable_attr())["value"].mutable_tensor();
            value.set_dtype(proto::DT_INT32);
            value.add_int_val(number);
            return add(name, type, {index, constant.name()}).name();
        };
        const int last = static_cast<int>(m_functions.size()) - 1;
        std::vector<Branch> branches;
        branches.reserve(m_functions.size());
        for (int number = 0; number < last; ++number)
            branches.push_back({fmt::format("branch_{}", number),
                                compared(fmt::format("is_{}", number), "Equal", number)});
        const Strings others{compared("is_below", "Less", 0),
                             compared("is_beyond", "GreaterEqual", last)};
        branches.push_back(
            {fmt::format("branch_{}", last), add("is_other", "LogicalOr", others).name()});
        return branches;
    }

    void lowerBranches(const std::vector<Branch>& branches) {
        std::map<std::pair<std::string, std::string>, std::string> switches;
        Strings calls;
        Strings ends;
        for (const Branch& branch : branches) {
            const auto switched = [&](const std::string& tensor) {
                const auto [entry, isNew] = switches.try_emplace({tensor, branch.test});
                if (isNew)
                    entry->second = add(fmt::format("Switch_{}", switches.size() - 1), "Switch",
                                        {tensor, branch.test})
                                        .name();
                return output(entry->second, branch.side);
            };
            const std::string pivot =
                add(branch.name + "_taken", "Identity", {switched(branch.test)}).name();
            Strings arguments;
            std::ranges::transform(std::span(m_inputs).subspan(1), std::back_inserter(arguments),
                                   switched);
            calls.push_back(addCall(branch.name, calls.size(), arguments, pivot));
            if (m_functions[0]->signature().output_arg().empty())
                ends.push_back(
                    add(branch.name + "_done", "Identity", {pivot, "^" + calls.back()}).name());
        }
        // A result waits for all that its branch does. With none, the pivots take their place.
        if (!ends.empty())
            m_node.add_input("^" + addMerge("Merge", ends));
        for (int index = 0; index < m_functions[0]->signature().output_arg_size(); ++index) {
            Strings results;
            for (const std::string& call : calls)
                results.push_back(output(call, index));
            m_node.add_input(addMerge(fmt::format("Merge_{}", index), results));
        }
    }

    /// What the body never changes enters once, so that a weight is still seen to be one.
    std::vector<bool> findInvariants() const {
        const proto::FunctionDef& body = *m_functions[1];
        const auto count = static_cast<int>(m_inputs.size());
        require(body.signature().input_arg_size() == count &&
                    body.signature().output_arg_size() == count &&
                    m_functions[0]->signature().output_arg_size() == 1,
                "The functions of '{}' do not fit its {} loop variable(s).", m_node.name(), count);
        std::map<std::string, std::string> aliases;
        for (const proto::NodeDef& node : body.node_def())
            if (node.op() == "Identity" && node.input_size() > 0)
                aliases[node.name()] = node.input(0);
        std::vector<bool> invariants(count); // The first carries the loop round in any case.
        for (int index = 1; index < count; ++index)
            invariants[index] = keepsArgument(body, index, aliases);
        return invariants;
    }

    std::string addEnter(int index, bool isInvariant) {
        Strings inputs{m_inputs[index]};
        inputs.insert(inputs.end(), m_waits.begin(), m_waits.end());
        proto::NodeDef& enter = add(fmt::format("Enter_{}", index), "Enter", inputs);
        auto& attrs = *enter.mutable_attr();
        attrs["frame_name"].set_s(m_node.name() + "/while_context");
        attrs["is_constant"].set_b(isInvariant);
        if (m_node.attr().count("parallel_iterations") > 0)
            attrs["parallel_iterations"] = attrOf(m_node, "parallel_iterations");
        return enter.name();
    }

    void lowerLoop() {
        const std::vector<bool> invariants = findInvariants();
        const auto& shapes = attrOf(m_node, "output_shapes").list().shape();
        Strings values;
        std::map<int, proto::NodeDef*> merges;
        for (int index = 0; index < std::ssize(m_inputs); ++index) {
            std::string& value = values.emplace_back(addEnter(index, invariants[index]));
            if (invariants[index])
                continue;
            value = addMerge(fmt::format("Merge_{}", index), {value, {}});
            merges[index] = &m_parts.back();
            if (index < shapes.size())
                *(*m_parts.back().mutable_attr())["_output_shapes"].mutable_list()->add_shape() =
                    shapes[index];
        }
        const std::string test = asTruth(addCall("cond", 0, values, values[0]),
                                         m_functions[0]->signature().output_arg(0).type());
        const std::string goesOn = add("LoopCond", "LoopCond", {test}).name();
        Strings results = m_inputs;
        for (const auto& [index, merge] : merges) {
            const std::string fork =
                add(fmt::format("Switch_{}", index), "Switch", {merge->name(), goesOn}).name();
            results[index] = add(fmt::format("Exit_{}", index), "Exit", {fork}).name();
            values[index] = output(fork, 1);
        }
        const std::string body =
            addCall("body", 1, values, add("goes_on", "Identity", {values[0]}).name());
        for (const auto& [index, merge] : merges)
            merge->set_input(1, add(fmt::format("NextIteration_{}", index), "NextIteration",
                                    {output(body, index)})
                                    .name());
        m_node.mutable_input()->Add(results.begin(), results.end());
    }

    proto::NodeDef& m_node;
    const std::vector<const proto::FunctionDef*>& m_functions;
    const std::unordered_set<std::string>& m_taken;
    Strings m_inputs;
    Strings m_waits;
    std::deque<proto::NodeDef> m_parts;
};

} // namespace

bool isFunctionalControl(const proto::NodeDef& node) {
    const std::string_view kind = kindOfControl(node);
    return kind == "If" || kind == "Case" || kind == "While";
}

Strings functionsOfControl(const proto::NodeDef& node) {
    const auto named = [&](const char* attribute) { return attrOf(node, attribute).func().name(); };
    if (kindOfControl(node) == "If")
        return {named("then_branch"), named("else_branch")};
    if (kindOfControl(node) == "While")
        return {named("cond"), named("body")};
    Strings names;
    for (const proto::NameAttrList& branch : attrOf(node, "branches").list().func())
        names.push_back(branch.name());
    return names;
}

std::vector<proto::NodeDef> lowerControl(proto::NodeDef& node,
                                         const std::vector<const proto::FunctionDef*>& functions,
                                         const std::unordered_set<std::string>& taken) {
    return Lowering(node, functions, taken).lower();
}

} // namespace flowstep::formats
