#include "compute/labs/ldpc/capi/gx_ldpc.h"

#include <fmt/format.h>

#include <map>
#include <mutex>

#include "compute/backends/backends.h"
#include "compute/io/settings.h"
#include "compute/labs/ldpc/bridge_problem.h"
#include "compute/labs/ldpc/capi/coder.h"

using gx::Index;
using gx::ldpc::Code;

struct gx_ldpc_context {  // NOLINT(readability-identifier-naming): C's name for it
  explicit gx_ldpc_context(const std::string& id) : machine(gx::standard_backends()) {
    for (const int bg : {1, 2}) {
      for (const int zc : gx::ldpc::lifting_sizes()) codes.try_emplace({bg, zc}, bg, zc);
    }
    gx::Device& device = machine.device(id);
    coder = device.info().backend() == gx::Backend::cpu ? gx::ldpc::make_cpu_coder()
                                                        : gx::ldpc::make_device_coder(machine, device);
  }

  [[nodiscard]] const Code& code(int bg, int zc) const {
    // Making a setup refuses a wrong code, and names the nearest right ones.
    if (!codes.contains({bg, zc})) {
      std::ignore = gx::make_setup(gx::ldpc::encode_experiment(),
                                   gx::Settings{{"bg", std::to_string(bg)}, {"zc", std::to_string(zc)}});
    }
    return codes.at({bg, zc});
  }

  gx::Machine machine;
  std::map<std::pair<int, int>, Code> codes;
  std::unique_ptr<gx::ldpc::Coder> coder;
};

namespace {

std::string& latest_error() {
  thread_local std::string text;
  return text;
}

gx_ldpc_status guarded(const auto& work) noexcept {
  try {
    work();
    return GX_LDPC_OK;
  } catch (const std::exception& error) {
    latest_error() = gx::explain(error);
    return dynamic_cast<const gx::InputError*>(&error) != nullptr ? GX_LDPC_BAD_ARGUMENT
                                                                  : GX_LDPC_DEVICE_ERROR;
  }
}

/// Builds its message only if it is needed.
template <class... Values>
void require(bool condition, fmt::format_string<Values...> message, Values... values) {
  if (!condition) throw gx::InputError(fmt::format(message, std::move(values)...));
}

void require_pointers(const auto* inputs, const auto* outputs, Index first, Index end) {
  for (Index i = first; i < end; ++i)
    require(inputs[i] != nullptr && outputs[i] != nullptr, "segment {} has a null pointer", i);
}

}  // namespace

gx_ldpc_status gx_ldpc_open(const char* device, gx_ldpc_context** context) {
  return guarded([&] {
    require(context != nullptr, "context is null");
    *context = nullptr;
    static std::mutex one_at_a_time;  // some OpenCL drivers cannot start on two threads at once
    const std::scoped_lock lock(one_at_a_time);
    *context = std::make_unique<gx_ldpc_context>(device != nullptr ? device : "").release();
  });
}

gx_ldpc_status gx_ldpc_encode(gx_ldpc_context* context, unsigned char* const* input,
                              unsigned char* const* output, int zc, int kb, int k, int base_graph,
                              unsigned call, unsigned segments) {
  return guarded([&] {
    require(context != nullptr && input != nullptr && output != nullptr, "context, input or output is null");
    const Code& code = context->code(base_graph, zc);
    require(k == code.message_bits(), "k is {}, but base graph {} with zc {} takes {}", k, base_graph, zc,
            code.message_bits());
    require(base_graph == 1 ? kb == 22 : kb == 6 || (kb >= 8 && kb <= 10),
            "kb is {}, but base graph 1 takes 22, and 2 takes 6, 8, 9 or 10", kb);
    constexpr Index per_call = gx::ldpc::BridgeProblem::segments_per_call;
    const Index first = per_call * call;
    const Index count = std::min(per_call, segments - first);
    require(count > 0, "call {} starts at segment {}, but there are only {}", call, first, segments);
    require_pointers(input, output, first, first + count);
    context->coder->encode(code, input + first, output + first, count);
  });
}

gx_ldpc_status gx_ldpc_decode(gx_ldpc_context* context, const gx_ldpc_decoding* decoding,
                              const signed char* const* llrs, unsigned char* const* messages, int* iterations,
                              unsigned segments) {
  return guarded([&] {
    require(context != nullptr && decoding != nullptr && llrs != nullptr && messages != nullptr &&
                iterations != nullptr,
            "context, decoding, llrs, messages or iterations is null");
    const Code& code = context->code(decoding->base_graph, decoding->zc);
    require(decoding->parity_rows >= Code::core_rows && decoding->parity_rows <= std::ssize(code.rows),
            "parity_rows is {}, but base graph {} takes 4 to {}", decoding->parity_rows, code.bg,
            code.rows.size());
    require(decoding->iterations >= 1 && decoding->iterations <= 255,
            "iterations is {}, but must be 1 to 255", decoding->iterations);
    require_pointers(llrs, messages, 0, segments);
    std::fill_n(iterations, segments, 0);
    context->coder->decode(code, *decoding, llrs, messages, iterations, segments);
  });
}

void gx_ldpc_close(gx_ldpc_context* context) { const std::unique_ptr<gx_ldpc_context> owned(context); }

const char* gx_ldpc_error() { return latest_error().c_str(); }
