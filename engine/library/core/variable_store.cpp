#include "engine/graph/graph.h"
#include "engine/graph/graph_observer.h"
#include "engine/library/core/variable_scope.h"
#include "engine/library/core/variables.h"
#include "engine/library/math/initializers.h"

// `tf.get_variable`: finds a variable by its full name, or makes it.
namespace flowstep::library {
namespace {

struct SharedVariables {
    std::unordered_map<std::string, const Variable*> byName;
};

std::string placeOf(const Variable& variable) {
    const SourceLine line = variable.handle.node->line;
    return line.isKnown() ? fmt::format(" (it was made on line {})", line.line) : "";
}

void checkReuse(const Variable& found, const VariableRequest& request) {
    if (request.reuse == Reuse::No)
        fail(ErrorCode::Value,
             "Variable {} already exists{}. To share it, open its variable scope with reuse=True "
             "or reuse=tf.AUTO_REUSE.",
             request.name, placeOf(found));
    if (!request.shape.isCompatibleWith(found.shape()))
        fail(ErrorCode::Value, "Variable {} has shape {}, so it cannot be shared with shape {}.",
             request.name, found.shape(), request.shape);
    if (request.dtype != found.dtype())
        fail(ErrorCode::Value, "Variable {} is {}, so it cannot be shared as {}.", request.name,
             found.dtype(), request.dtype);
}

Initializer defaultInitializer(const VariableRequest& request) {
    if (isComplex(request.dtype) || isHandle(request.dtype))
        fail(ErrorCode::Value, "Variable {} is {}, and so needs an initializer.", request.name,
             request.dtype);
    return isFloating(request.dtype) ? glorotUniformInitializer() : zerosInitializer();
}

const Variable& create(Builder& b, const VariableRequest& request) {
    VariableOptions options{.initialValue = request.initialValue,
                            .name = request.name,
                            .isTrainable = request.isTrainable,
                            .collections = request.collections,
                            .validatesShape = request.validatesShape,
                            .isResource = request.isResource.value_or(false),
                            .isShareable = true};
    if (!request.initialValue) {
        if (!request.shape.isFullyKnown())
            fail(ErrorCode::Value, "The new variable {} needs a fully defined shape, not {}.",
                 request.name, request.shape);
        options.dtype = request.dtype;
        options.makeInitialValue = [&] {
            const Initializer initializer =
                request.initializer ? request.initializer : defaultInitializer(request);
            return initializer(b, request.shape.toShape(), request.dtype);
        };
    }
    const NameScope root(b, "");
    return createVariable(b, options);
}

void regularize(Builder& b, const Variable& variable, const VariableRequest& request) {
    const OutsideControl outside(b);
    const NameScope scope(b, request.name + "/Regularizer/");
    if (const Output loss = request.regularizer(b, variable))
        b.graph().addToCollection(collection::regularizationLosses, loss);
}

Operand findOrCreate(Builder& b, const VariableRequest& request) {
    if (request.initialValue && request.shape.hasRank())
        fail(ErrorCode::Value, "Variable {} has a value as its initializer, so give it no shape.",
             request.name);
    auto& shared = b.graph().extensions.get<SharedVariables>().byName;
    if (const auto found = shared.find(request.name); found != shared.end()) {
        checkReuse(*found->second, request);
        if (b.graph().observer != nullptr)
            b.graph().observer->variableReused(*found->second, b.nameScope());
        return *found->second;
    }
    if (request.reuse == Reuse::Yes)
        fail(ErrorCode::Value,
             "Variable {} does not exist, but its scope reuses variables. Only those that "
             "tf.get_variable made can be reused; reuse=tf.AUTO_REUSE also makes new ones.",
             request.name);
    const Variable& variable = create(b, request);
    shared.emplace(request.name, &variable);
    if (request.regularizer)
        regularize(b, variable, request);
    return variable;
}

void checkInitialDType(Builder& b, const VariableRequest& request) {
    const NameScope root(b, "");
    const DType actual = b.tensor(*request.initialValue).dtype();
    if (actual != request.dtype)
        fail(ErrorCode::Value, "Variable {} is to be {}, but its initial value is {}.",
             request.name, request.dtype, actual);
}

} // namespace

Operand getVariableOrStandIn(Builder& b, VariableRequest request) {
    const VariableScopePtr scope = currentVariableScope(b);
    if (!scope->name.empty())
        request.name = scope->name + "/" + request.name;
    if (request.initialValue && request.dtype != DType::Invalid)
        checkInitialDType(b, request);
    if (request.dtype == DType::Invalid)
        request.dtype = scope->dtype;
    if (!request.initializer)
        request.initializer = scope->initializer;
    if (!request.regularizer)
        request.regularizer = scope->regularizer;
    if (!request.isResource)
        request.isResource = scope->isResource;
    request.reuse = scope->reuse;
    return scope->customGetter ? scope->customGetter(b, findOrCreate, request)
                               : findOrCreate(b, request);
}

const Variable& getVariable(Builder& b, VariableRequest request) {
    const std::string name = request.name;
    const Variable* variable = getVariableOrStandIn(b, std::move(request)).variable();
    if (variable == nullptr)
        fail(ErrorCode::Type, "The scope's custom_getter must give a variable for '{}'.", name);
    return *variable;
}

} // namespace flowstep::library
