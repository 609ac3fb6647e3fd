#include "compute/labs/ldpc/capi/gx_ldpc.h"

#include <fmt/format.h>

#include <cstring>
#include <mutex>

#include "compute/backends/backends.h"
#include "compute/io/settings.h"
#include "compute/labs/ldpc/bridge_problem.h"

using gx::Index;
using gx::ldpc::BridgeProblem;

/// The fused kernel, prepared for every code, on buffers that fit the largest.
struct gx_ldpc_context {  // NOLINT(readability-identifier-naming): C's name for it
  struct Prepared {
    std::unique_ptr<BridgeProblem> problem;
    gx::Launch launch;
  };

  explicit gx_ldpc_context(const std::string& id)
      : machine(gx::standard_backends()), device(machine.device(id)) {
    device.activate();
    const gx::Setup largest = setup_for(1, 384);
    const std::vector<gx::BufferSpec> specs = largest.problem->buffers();
    buffers.allocate(device, specs);
    staging.resize(specs[BridgeProblem::output].bytes());
    const gx::Kernel& kernel = machine.kernel(largest, device, "fused");
    for (const int bg : {1, 2}) {
      for (const int zc : gx::ldpc::lifting_sizes()) {
        Prepared& prepared = codes[{bg, zc}];
        gx::Setup setup = setup_for(bg, zc);
        prepared.problem = std::make_unique<BridgeProblem>(setup.parameters);
        prepared.launch = kernel.prepare(device, *prepared.problem, buffers);
        run(prepared, 1);  // drivers finish compiling at a first launch
      }
    }
  }

  [[nodiscard]] gx::Setup setup_for(int bg, int zc) const {
    return gx::make_setup(
        experiment,
        gx::Settings{
            {"bg", std::to_string(bg)}, {"zc", std::to_string(zc)}, {"format", "oai"}, {"blocks", "8"}});
  }

  /// From the staging area, and back to it.
  void run(const Prepared& prepared, Index segments) {
    BridgeProblem& problem = *prepared.problem;
    problem.blocks = segments;  // a launch reads it each time
    device.upload(buffers[BridgeProblem::input], staging.data(),
                  segments * gx::divide_up(problem.code.message_bits(), 8));
    gx::Steps steps(device, {});
    prepared.launch.run(steps);
    device.download(staging.data(), buffers[BridgeProblem::output], segments * problem.code.codeword_bits());
  }

  gx::Experiment experiment = gx::ldpc::encode_experiment();
  gx::Machine machine;
  gx::Device& device;
  gx::Buffers buffers;
  std::vector<unsigned char> staging;
  std::map<std::pair<int, int>, Prepared> codes;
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
    // Making a setup refuses a wrong code, and names the nearest right ones.
    if (!context->codes.contains({base_graph, zc})) std::ignore = context->setup_for(base_graph, zc);
    const auto& prepared = context->codes.at({base_graph, zc});
    const gx::ldpc::Code& code = prepared.problem->code;
    require(k == code.message_bits(), "k is {}, but base graph {} with zc {} takes {}", k, base_graph, zc,
            code.message_bits());
    require(base_graph == 1 ? kb == 22 : kb == 6 || (kb >= 8 && kb <= 10),
            "kb is {}, but base graph 1 takes 22, and 2 takes 6, 8, 9 or 10", kb);
    const Index first = BridgeProblem::segments_per_call * call;
    const Index count = std::min(BridgeProblem::segments_per_call, segments - first);
    require(count > 0, "call {} starts at segment {}, but there are only {}", call, first, segments);

    const Index bytes = gx::divide_up(k, 8);
    for (Index i = 0; i < count; ++i) {
      require(input[first + i] != nullptr && output[first + i] != nullptr, "segment {} has a null pointer",
              first + i);
      std::memcpy(&context->staging[i * bytes], input[first + i], bytes);
    }
    context->run(prepared, count);
    for (Index i = 0; i < count; ++i)
      std::memcpy(output[first + i], &context->staging[i * code.codeword_bits()], code.codeword_bits());
  });
}

void gx_ldpc_close(gx_ldpc_context* context) { const std::unique_ptr<gx_ldpc_context> owned(context); }

const char* gx_ldpc_error() { return latest_error().c_str(); }
