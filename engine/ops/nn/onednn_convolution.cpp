#include "engine/ops/nn/convolution.h"
#include "engine/tensor/parallel.h"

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

/// oneDNN's code for one shape of piece. It picks the layout of the filter that suits it.
class Primitive {
public:
    Primitive(const dnnl::engine& engine, const Convolution& convolution, ConvolutionPart wanted)
        : m_convolution(convolution), m_wanted(wanted), m_layouts(ownLayouts(convolution)),
          m_description(describePrimitive(engine)), m_primitive(m_description) {}

    const Convolution& convolution() const { return m_convolution; }
    memory::desc filterLayout() const {
        return m_wanted == ConvolutionPart::Filter ? m_description.diff_weights_desc(0)
                                                   : m_description.weights_desc(0);
    }

    void run(dnnl::stream& stream, float* input, const memory& filter, float* output) const {
        const dnnl::engine engine = stream.get_engine();
        const memory::desc scratchLayout = m_description.scratchpad_desc();
        const Tensor scratch(DType::UInt8,
                             {static_cast<std::int64_t>(scratchLayout.get_size()) + cacheLine});
        m_primitive.execute(
            stream,
            {{m_wanted == ConvolutionPart::Input ? DNNL_ARG_DIFF_SRC : DNNL_ARG_SRC,
              memory(m_layouts[0], engine, input)},
             {m_wanted == ConvolutionPart::Filter ? DNNL_ARG_DIFF_WEIGHTS : DNNL_ARG_WEIGHTS,
              filter},
             {m_wanted == ConvolutionPart::Output ? DNNL_ARG_DST : DNNL_ARG_DIFF_DST,
              memory(m_layouts[2], engine, output)},
             {DNNL_ARG_SCRATCHPAD, memory(scratchLayout, engine, scratch.buffer()->data())}});
        stream.wait();
    }

private:
    /// A buffer of that size or more is aligned to it.
    static constexpr std::int64_t cacheLine = 64;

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
    dnnl::primitive_desc m_description;
    dnnl::primitive m_primitive;
};

void copyInto(dnnl::stream& stream, memory from, memory to) {
    dnnl::reorder(from, to).execute(stream, from, to);
    stream.wait();
}

/// The pieces of a convolution, with their primitives.
class Plan {
public:
    Plan(const Convolution& convolution, ConvolutionPart wanted)
        : m_convolution(convolution), m_wanted(wanted),
          m_pieces(cutIntoPieces(convolution, wanted)) {
        for (const ConvolutionPiece& piece : m_pieces)
            if (primitiveFor(piece) == m_primitives.end())
                m_primitives.emplace_back(m_engine, piece.convolution, wanted);
    }

    const Convolution& convolution() const { return m_convolution; }

    void run(ConvolutionTensors& tensors) const {
        dnnl::stream stream(m_engine);
        const memory filter(ownLayouts(m_convolution)[1], m_engine,
                            tensors.filter.buffer()->data());
        if (m_wanted == ConvolutionPart::Filter)
            return findFilter(stream, filter, tensors);
        std::vector<Packed> packed;
        for (const Primitive& primitive : m_primitives) {
            const auto same = std::ranges::find(packed, primitive.filterLayout(), &Packed::layout);
            packed.push_back(same != packed.end() ? *same : roomFor(primitive.filterLayout()));
            if (packed.back().elements.isSoleOwner())
                copyInto(stream, filter, packed.back().view);
        }
        runPieces(tensors, [&](std::int64_t piece) {
            return packed[primitiveFor(m_pieces[piece]) - m_primitives.begin()].view;
        });
    }

private:
    /// A filter in some layout.
    struct Packed {
        memory::desc layout;
        Tensor elements;
        memory view;
    };

    Packed roomFor(const memory::desc& layout) const {
        constexpr std::int64_t leastAligned = 16;
        const Tensor elements(
            DType::Float32,
            {std::max<std::int64_t>(layout.get_size() / sizeof(float), leastAligned)});
        return {layout, elements, memory(layout, m_engine, elements.buffer()->data())};
    }

    std::vector<Primitive>::const_iterator primitiveFor(const ConvolutionPiece& piece) const {
        return std::ranges::find(m_primitives, piece.convolution, &Primitive::convolution);
    }

    void runPieces(ConvolutionTensors& tensors,
                   absl::FunctionRef<memory(std::int64_t)> filterOf) const {
        float* input = tensors.input.mutableValues<float>().data();
        float* output = tensors.output.mutableValues<float>().data();
        forEachPiece(std::ssize(m_pieces), [&](std::int64_t index) {
            const WithoutOpenMp alone;
            const ConvolutionPiece& piece = m_pieces[index];
            dnnl::stream stream(m_engine);
            primitiveFor(piece)->run(stream, input + piece.inputStart, filterOf(index),
                                     output + piece.outputStart);
        });
    }

    /// The shares are added up in the layout of the first.
    void findFilter(dnnl::stream& stream, const memory& filter, ConvolutionTensors& tensors) const {
        std::vector<Packed> shares;
        shares.reserve(m_pieces.size());
        for (const ConvolutionPiece& piece : m_pieces)
            shares.push_back(roomFor(primitiveFor(piece)->filterLayout()));
        runPieces(tensors, [&](std::int64_t piece) { return shares[piece].view; });
        const Packed& sum = shares.front();
        std::vector<float*> elements;
        for (Packed& share : shares) {
            if (share.layout != sum.layout) {
                const Packed own = std::exchange(share, roomFor(sum.layout));
                copyInto(stream, own.view, share.view);
            }
            elements.push_back(share.elements.mutableValues<float>().data());
        }
        addUpShares(elements, static_cast<std::int64_t>(sum.layout.get_size() / sizeof(float)));
        copyInto(stream, sum.view, filter);
    }

    Convolution m_convolution;
    ConvolutionPart m_wanted;
    dnnl::engine m_engine{dnnl::engine::kind::cpu, 0};
    std::vector<ConvolutionPiece> m_pieces;
    std::vector<Primitive> m_primitives;
};

/// What a node keeps in its session: the plan for the shapes that it last saw.
struct PlanCache : Resource {
    std::optional<Plan> plan;
};

} // namespace

bool convolveWithOneDnn(KernelContext& k, const Convolution& convolution, ConvolutionPart wanted,
                        ConvolutionTensors& tensors) {
    try {
        const WithoutOpenMp alone;
        auto& cache = k.state<PlanCache>();
        if (!cache.plan || cache.plan->convolution() != convolution)
            cache.plan.emplace(convolution, wanted);
        cache.plan->run(tensors);
        return true;
    } catch (const dnnl::error&) {
        return false;
    }
}

} // namespace flowstep::nn
