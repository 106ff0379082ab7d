#include "engine/ops/nn/convolution.h"

#include <oneapi/dnnl/dnnl.hpp>

#include <array>
#include <optional>
#include <tuple>

namespace flowstep::nn {
namespace {

using dnnl::memory;
using Tag = memory::format_tag;

/// One description for each ConvolutionPart, in its order.
using Layouts = std::array<memory::desc, 3>;

memory::desc descriptorOf(const memory::dims& sizes, Tag tag) {
    return {sizes, memory::data_type::f32, tag};
}

memory::dims filterSizes(const Convolution& c) {
    const Window& w = c.window;
    return c.isDepthwise ? memory::dims{w.channels, c.filters, 1, w.rows.size, w.columns.size}
                         : memory::dims{c.filters, w.channels, w.rows.size, w.columns.size};
}

/// Our tensors as they lie in memory. oneDNN lists their sizes with the channels first.
Layouts ownLayouts(const Convolution& c) {
    const Window& w = c.window;
    return {
        descriptorOf({w.batch, w.channels, w.rows.input, w.columns.input}, Tag::nhwc),
        descriptorOf(filterSizes(c), c.isDepthwise ? Tag::hwigo : Tag::hwio),
        descriptorOf({w.batch, c.outputChannels(), w.rows.output, w.columns.output}, Tag::nhwc)};
}

/// A primitive, which picks the layout of the filter that suits it, and a buffer in that layout.
class Plan {
public:
    Plan(const dnnl::engine& engine, const Convolution& convolution, ConvolutionPart wanted)
        : m_convolution(convolution), m_wanted(wanted), m_layouts(ownLayouts(convolution)) {
        const dnnl::primitive_desc description = describePrimitive(engine);
        m_primitive = dnnl::primitive(description);
        m_scratch = memory(description.scratchpad_desc(), engine);
        m_packedFilter = memory(wanted == ConvolutionPart::Filter ? description.diff_weights_desc(0)
                                                                  : description.weights_desc(0),
                                engine);
    }

    const Convolution& convolution() const { return m_convolution; }

    void run(dnnl::stream& stream, ConvolutionTensors& tensors) {
        const auto wrap = [&](ConvolutionPart part) {
            return memory(m_layouts[static_cast<int>(part)], stream.get_engine(),
                          tensors[part].buffer()->data());
        };
        memory filter = wrap(ConvolutionPart::Filter);
        if (m_wanted != ConvolutionPart::Filter)
            dnnl::reorder(filter, m_packedFilter).execute(stream, filter, m_packedFilter);
        m_primitive.execute(
            stream,
            {{m_wanted == ConvolutionPart::Input ? DNNL_ARG_DIFF_SRC : DNNL_ARG_SRC,
              wrap(ConvolutionPart::Input)},
             {m_wanted == ConvolutionPart::Filter ? DNNL_ARG_DIFF_WEIGHTS : DNNL_ARG_WEIGHTS,
              m_packedFilter},
             {m_wanted == ConvolutionPart::Output ? DNNL_ARG_DST : DNNL_ARG_DIFF_DST,
              wrap(ConvolutionPart::Output)},
             {DNNL_ARG_SCRATCHPAD, m_scratch}});
        if (m_wanted == ConvolutionPart::Filter)
            dnnl::reorder(m_packedFilter, filter).execute(stream, m_packedFilter, filter);
        stream.wait();
    }

private:
    /// Only the forward operation has a `kind`, and only the others have a `forward`.
    template <class Operation>
    typename Operation::primitive_desc describe(const dnnl::engine& engine, auto kind,
                                                const auto&... forward) const {
        const WindowAxis& y = m_convolution.window.rows;
        const WindowAxis& x = m_convolution.window.columns;
        // oneDNN's own scratch memory belongs to a thread, and any thread may fire an op.
        dnnl::primitive_attr settings;
        settings.set_scratchpad_mode(dnnl::scratchpad_mode::user);
        const auto fromParts = [&](const auto&... parts) -> typename Operation::primitive_desc {
#if DNNL_VERSION_MAJOR >= 3
            return {engine, parts..., forward..., settings};
#else
            return {typename Operation::desc(parts...), settings, engine, forward...};
#endif
        };
        return std::apply(
            fromParts,
            std::tuple_cat(kind, std::tuple(dnnl::algorithm::convolution_direct, m_layouts[0],
                                            descriptorOf(filterSizes(m_convolution), Tag::any),
                                            m_layouts[2], memory::dims{y.stride, x.stride},
                                            memory::dims{y.dilation - 1, x.dilation - 1},
                                            memory::dims{y.padBefore, x.padBefore},
                                            memory::dims{y.padAfter, x.padAfter})));
    }

    dnnl::primitive_desc describePrimitive(const dnnl::engine& engine) const {
        auto forward = describe<dnnl::convolution_forward>(
            engine, std::tuple(dnnl::prop_kind::forward_training));
        if (m_wanted == ConvolutionPart::Input)
            return describe<dnnl::convolution_backward_data>(engine, std::tuple(), forward);
        if (m_wanted == ConvolutionPart::Filter)
            return describe<dnnl::convolution_backward_weights>(engine, std::tuple(), forward);
        return forward;
    }

    Convolution m_convolution;
    ConvolutionPart m_wanted;
    Layouts m_layouts;
    dnnl::primitive m_primitive;
    memory m_scratch;
    memory m_packedFilter;
};

/// What a node keeps in its session: the plan for the shapes that it last saw.
struct PlanCache : Resource {
    dnnl::engine engine{dnnl::engine::kind::cpu, 0};
    dnnl::stream stream{engine};
    std::optional<Plan> plan;
};

} // namespace

bool convolveWithOneDnn(KernelContext& k, const Convolution& convolution, ConvolutionPart wanted,
                        ConvolutionTensors& tensors) {
    try {
        auto& cache = k.state<PlanCache>();
        if (!cache.plan || cache.plan->convolution() != convolution)
            cache.plan.emplace(cache.engine, convolution, wanted);
        cache.plan->run(cache.stream, tensors);
        return true;
    } catch (const dnnl::error&) {
        return false;
    }
}

} // namespace flowstep::nn
