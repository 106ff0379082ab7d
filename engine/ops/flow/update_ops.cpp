#include "engine/graph/signature.h"
#include "engine/ops/core/variable_support.h"
#include "engine/ops/flow/flow_ops.h"
#include "engine/ops/flow/update_formulas.h"
#include "engine/ops/op_support.h"
#include "engine/tensor/dispatch.h"
#include "engine/tensor/parallel.h"

#include <Eigen/Core>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <deque>

// The ops by which optimizers move a variable. Each comes in four forms: for a reference or a
// resource variable, and for a gradient of all of it or of some rows.
namespace flowstep {
namespace {

/// Short enough for a formula's several passes to stay in the cache.
constexpr std::int64_t stretchLength = 2048;
constexpr std::int64_t updateCost = 4;

/// Where an update op has its inputs. The variables come first, and all others are settings.
struct Layout {
    explicit Layout(const Node& node) {
        for (int index = 0; const ArgumentSpec& input : node.op->inputs) {
            if (input.isRef || input.dtype == DType::Resource)
                ++variableCount;
            else if (input.name == "grad" || input.name == "delta")
                gradient = index;
            else if (input.name == "indices")
                indices = index;
            ++index;
        }
    }
    bool isSparse() const { return indices > 0; }
    bool isSetting(int index) const {
        return index >= variableCount && index != gradient && index != indices;
    }

    int variableCount = 0;
    int gradient = 0;
    int indices = 0;
};

PartialShape shapeOfGradient(const PartialShape& variable, const PartialShape& indices) {
    return indices.withRank(1).concatenated(variable.withRankAtLeast(1).from(1));
}

Shapes updateShapes(const ShapeContext& c) {
    const Layout layout(c.node());
    PartialShape shape;
    for (int index = 0; index < c.inputCount(); ++index) {
        if (layout.isSetting(index))
            c.input(index).withRank(0);
        else if (index < layout.variableCount)
            shape = shape.merged(c.node().inputs[index].isRef() ? c.input(index)
                                                                : shapeBehindHandle(c, index));
    }
    if (layout.isSparse())
        shapeOfGradient(shape, c.input(layout.indices)).merged(c.input(layout.gradient));
    else
        shape = shape.merged(c.input(layout.gradient));
    return Shapes(c.node().outputCount(), shape);
}

template <class T>
void applyToPart(UpdateFormula formula, UpdateSlice<T> whole, std::int64_t stateStart,
                 std::int64_t gradientStart, std::int64_t count) {
    for (T*& values : whole.state)
        values = values != nullptr ? values + stateStart : nullptr;
    whole.gradient += gradientStart;
    whole.count = count;
    applyFormula(formula, whole);
}

template <class T>
void applyToAll(UpdateFormula formula, const UpdateSlice<T>& whole) {
    parallelFor(whole.count, updateCost, [&](std::int64_t begin, std::int64_t end) {
        for (std::int64_t start = begin; start < end; start += stretchLength)
            applyToPart(formula, whole, start, start, std::min(stretchLength, end - start));
    });
}

template <class T>
void applyToRows(UpdateFormula formula, const UpdateSlice<T>& whole, const Ints& rows,
                 const Shape& shape) {
    for (const std::int64_t row : rows)
        require(0 <= row && row < shape[0], "Row {} is not among the variable's {}.", row,
                shape[0]);
    const std::int64_t width = shape.from(1).elementCount();
    for (std::int64_t index = 0; index < std::ssize(rows); ++index)
        applyToPart(formula, whole, rows[index] * width, index * width, width);
}

bool flagOf(const Node& node, std::string_view name, bool ifMissing) {
    const auto* flag = std::get_if<bool>(node.attrs.find(name));
    return flag != nullptr ? *flag : ifMissing;
}

template <class Stored>
void applyUpdate(const KernelContext& k, UpdateFormula formula, const Layout& layout) {
    // Eigen's half has the bits of ours, and rounds after every operation.
    using T = std::conditional_t<std::is_same_v<Stored, Half>, Eigen::half, Stored>;
    const Tensor& gradient = k.input(layout.gradient);
    UpdateSlice<T> whole{.gradient = reinterpret_cast<const T*>(gradient.values<Stored>().data()),
                         .count = gradient.size(),
                         .usesNesterov = flagOf(k.node(), "use_nesterov", false),
                         .updatesSlots = flagOf(k.node(), "update_slots", true),
                         .isRow = layout.isSparse()};
    for (int index = 0; index < layout.variableCount; ++index)
        whole.state.at(index) =
            reinterpret_cast<T*>(k.variable(index).edit().template mutableValues<Stored>().data());
    for (int index = 0, next = 0; index < k.inputCount(); ++index)
        if (layout.isSetting(index))
            whole.settings.at(next++) = static_cast<T>(k.input(index).toDouble());
    if (layout.isSparse())
        applyToRows(formula, whole, k.input(layout.indices).toInts(), k.variable(0).read().shape());
    else
        applyToAll(formula, whole);
}

void checkSetting(UpdateFormula formula, const std::string& name, const Tensor& setting) {
    require(setting.rank() == 0, "{} must be a scalar, but has shape {}.", name, setting.shape());
    if (formula != UpdateFormula::ProximalAdagrad && formula != UpdateFormula::Ftrl &&
        formula != UpdateFormula::FtrlWithShrinkage)
        return;
    const double value = setting.toDouble();
    if (name == "lr")
        require(value > 0, "The learning rate must be positive, not {}.", value);
    else if (name == "lr_power")
        require(value <= 0, "The learning rate's power cannot be positive, as {} is.", value);
    else
        require(value >= 0, "{} cannot be negative, as {} is.", name, value);
}

void runUpdateOp(KernelContext& k, UpdateFormula formula) {
    const Layout layout(k.node());
    const Tensor& gradient = k.input(layout.gradient);
    const ErrorCode ifUninitialized =
        k.variable(0).isResource() ? ErrorCode::Internal : ErrorCode::FailedPrecondition;
    const Shape shape = valueOr(k.variable(0), ifUninitialized).shape();
    for (int index = 0; index < k.inputCount(); ++index) {
        if (layout.isSetting(index)) {
            checkSetting(formula, k.node().op->inputs[index].name, k.input(index));
        } else if (index < layout.variableCount) {
            const Tensor& value = valueOr(k.variable(index), ifUninitialized);
            require(value.shape() == shape && value.dtype() == gradient.dtype(),
                    "Variable {} must be {} of shape {}.", k.variable(index).node().name,
                    gradient.dtype(), shape);
        }
    }
    const PartialShape wanted =
        layout.isSparse() ? shapeOfGradient(shape, k.input(layout.indices).shape()) : shape;
    require(wanted.isCompatibleWith(gradient.shape()), "The gradient must have shape {}, not {}.",
            wanted, gradient.shape());
    dispatch(TypeList<Half, float, double>{}, gradient.dtype(),
             [&]<class T>() { applyUpdate<T>(k, formula, layout); });
    for (int index = 0; index < layout.variableCount; ++index)
        k.session().noteWrite(k.variable(index));
    if (k.outputCount() > 0)
        k.setOutput(0, k.variable(0));
}

/// The four forms of one op. It owns their texts, which OpDef only points at.
class UpdateFamily {
public:
    /// `inputs` are those of the dense form for a reference variable.
    UpdateFamily(std::string_view name, std::string_view inputs, std::string_view explanation,
                 void (*kernel)(KernelContext&), bool hasSparseForms = true) {
        for (const bool isResource : {false, true}) {
            for (const bool isSparse : {false, true}) {
                if (isSparse && !hasSparseForms)
                    continue;
                forms.push_back({
                    .type = keep(fmt::format("{}{}Apply{}", isResource ? "Resource" : "",
                                             isSparse ? "Sparse" : "", name)),
                    .explanation = explanation,
                    .signature = keep(signatureOf(inputs, isResource, isSparse)),
                    .attributes = keep(attributesOf(name, isSparse)),
                    .shape = updateShapes,
                    .kernel = kernel,
                    .role = OpRole::Write,
                });
            }
        }
    }

    std::vector<OpDef> forms;

private:
    static std::string signatureOf(std::string_view inputs, bool isResource, bool isSparse) {
        std::string text(inputs);
        constexpr const char* rows = "grad: T, indices: Tindices";
        if (isSparse)
            absl::StrReplaceAll({{"grad: T", rows}, {"delta: T", rows}}, &text);
        return isResource ? absl::StrReplaceAll(text, {{"ref T", "resource"}}) + " ->"
                          : text + " -> out: ref T";
    }

    static std::string attributesOf(std::string_view name, bool isSparse) {
        return fmt::format("T: {{floating}}; use_locking: bool = false{}{}{}",
                           isSparse ? "; Tindices: {index}" : "",
                           name == "Momentum" || name == "Adam" ? "; use_nesterov: bool = false"
                                                                : "",
                           name == "Adagrad" ? "; update_slots: bool = true" : "");
    }

    std::string_view keep(std::string text) { return m_texts.emplace_back(std::move(text)); }

    std::deque<std::string> m_texts;
};

template <UpdateFormula Formula>
void updateBy(KernelContext& k) {
    runUpdateOp(k, Formula);
}

} // namespace

void addUpdateOps(OpRegistry& registry) {
    using enum UpdateFormula;
    static const std::array<UpdateFamily, 11> families{{
        {"GradientDescent", "var: ref T, alpha: T, delta: T",
         "Moves a variable against its gradient, scaled by the learning rate.",
         updateBy<GradientDescent>, false},
        {"ProximalGradientDescent", "var: ref T, alpha: T, l1: T, l2: T, delta: T",
         "Moves a variable against its gradient, and then shrinks it towards zero.",
         updateBy<ProximalGradientDescent>},
        {"Momentum", "var: ref T, accum: ref T, lr: T, grad: T, momentum: T",
         "Adds the gradient to a fading velocity, and moves a variable against that.",
         updateBy<Momentum>},
        {"Adagrad", "var: ref T, accum: ref T, lr: T, grad: T",
         "Moves a variable against its gradient, less where earlier gradients were large.",
         updateBy<Adagrad>},
        {"ProximalAdagrad", "var: ref T, accum: ref T, lr: T, l1: T, l2: T, grad: T",
         "Takes an Adagrad step, and then shrinks the variable towards zero.",
         updateBy<ProximalAdagrad>},
        {"Adadelta",
         "var: ref T, accum: ref T, accum_update: ref T, lr: T, rho: T, epsilon: T, grad: T",
         "Moves a variable by its gradient, scaled by the ratio of recent steps to gradients.",
         updateBy<Adadelta>},
        {"RMSProp",
         "var: ref T, ms: ref T, mom: ref T, lr: T, rho: T, momentum: T, epsilon: T, grad: T",
         "Moves a variable by its gradient, divided by the recent size of its gradients.",
         updateBy<RmsProp>},
        {"CenteredRMSProp",
         "var: ref T, mg: ref T, ms: ref T, mom: ref T, lr: T, rho: T, momentum: T, epsilon: T, "
         "grad: T",
         "Moves a variable by its gradient, divided by the recent spread of its gradients.",
         updateBy<CenteredRmsProp>},
        {"Adam",
         "var: ref T, m: ref T, v: ref T, beta1_power: T, beta2_power: T, lr: T, beta1: T, "
         "beta2: T, epsilon: T, grad: T",
         "Moves a variable by the recent mean of its gradients, divided by their recent size.",
         updateBy<Adam>, false},
        {"Ftrl",
         "var: ref T, accum: ref T, linear: ref T, grad: T, lr: T, l1: T, l2: T, lr_power: T",
         "Sets a variable to the regularised best answer to all its gradients so far.",
         updateBy<Ftrl>},
        {"FtrlV2",
         "var: ref T, accum: ref T, linear: ref T, grad: T, lr: T, l1: T, l2: T, l2_shrinkage: T, "
         "lr_power: T",
         "Takes an FTRL step, with a penalty on the variable's size added to the gradient.",
         updateBy<FtrlWithShrinkage>},
    }};
    for (const UpdateFamily& family : families)
        for (const OpDef& op : family.forms)
            registry.add(op);
}

} // namespace flowstep
