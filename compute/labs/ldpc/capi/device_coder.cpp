#include <bit>
#include <cstring>
#include <map>

#include "compute/core/machine.h"
#include "compute/io/settings.h"
#include "compute/labs/ldpc/bridge_problem.h"
#include "compute/labs/ldpc/capi/coder.h"
#include "compute/labs/ldpc/capi/decoded_message.h"
#include "compute/labs/ldpc/decode_problem.h"

namespace gx::ldpc {
namespace {

/// A launch reads its problem's blocks and iterations each time, so one serves calls of many sizes.
template <class ProblemType>
struct Prepared {
  std::unique_ptr<ProblemType> problem;
  Launch launch;
};

class DeviceCoder : public Coder {
 public:
  DeviceCoder(Machine& machine, Device& device) : machine_(machine), device_(device) {
    device_.activate();
    const Setup largest = encoder_setup(1, 384);
    const std::vector<BufferSpec> specs = largest.problem->buffers();
    encoder_buffers_.allocate(device_, specs);
    staging_.resize(specs[BridgeProblem::output].bytes());
    const Kernel& kernel = machine_.kernel(largest, device_, "fused");
    for (const int bg : {1, 2}) {
      for (const int zc : lifting_sizes()) {
        Prepared<BridgeProblem>& encoder = encoders_[{bg, zc}];
        Setup setup = encoder_setup(bg, zc);
        encoder.problem = std::make_unique<BridgeProblem>(setup.parameters);
        encoder.launch = kernel.prepare(device_, *encoder.problem, encoder_buffers_);
        run(encoder, 1);  // drivers finish compiling at a first launch
      }
    }
    device_.synchronize();
  }

  void encode(const Code& code, std::uint8_t* const* messages, std::uint8_t* const* codewords,
              Index count) override {
    device_.activate();
    upload(encoder_buffers_[BridgeProblem::input], messages, divide_up(code.message_bits(), 8), count);
    run(encoders_.at({code.bg, code.zc}), count);
    const Index bits = code.codeword_bits();
    device_.download(staging_.data(), encoder_buffers_[BridgeProblem::output], count * bits);
    for (Index i = 0; i < count; ++i) std::memcpy(codewords[i], &staging_[i * bits], bits);
  }

  void decode(const Code& code, const gx_ldpc_decoding& decoding, const std::int8_t* const* llrs,
              std::uint8_t* const* messages, int* iterations, Index count) override {
    device_.activate();
    for (Index first = 0; first < count && !is_cancelled(decoding); first += largest_batch) {
      decode_batch(code, decoding, llrs + first, messages + first, iterations + first,
                   std::min(largest_batch, count - first));
    }
  }

 private:
  static constexpr Index largest_batch = 256;
  /// Bounds the memory that is kept for codes that may not come again.
  static constexpr Index most_segments_held = 2048;

  struct Decoder : Prepared<DecodeProblem> {
    Buffers buffers;
  };

  [[nodiscard]] Setup encoder_setup(int bg, int zc) const {
    return make_setup(
        encode_experiment_,
        Settings{{"bg", std::to_string(bg)}, {"zc", std::to_string(zc)}, {"format", "oai"}, {"blocks", "8"}});
  }

  Decoder& decoder_for(const Code& code, int rows, Index count) {
    const auto capacity = static_cast<Index>(std::bit_ceil(static_cast<std::size_t>(count)));
    const std::tuple key(code.bg, code.zc, rows, capacity);
    if (const auto found = decoders_.find(key); found != decoders_.end()) return *found->second;
    segments_held_ += capacity;
    if (segments_held_ > most_segments_held) {
      decoders_.clear();
      segments_held_ = capacity;
    }
    Setup setup = make_setup(decode_experiment_, Settings{{"bg", std::to_string(code.bg)},
                                                          {"zc", std::to_string(code.zc)},
                                                          {"parity_rows", std::to_string(rows)},
                                                          {"blocks", std::to_string(capacity)}});
    auto decoder = std::make_unique<Decoder>();
    decoder->problem = std::make_unique<DecodeProblem>(setup.parameters);
    const std::vector<BufferSpec> specs = decoder->problem->buffers();
    decoder->buffers.allocate(device_, specs);
    const Array graph = specs[DecodeProblem::graph].make({});
    device_.upload(decoder->buffers[DecodeProblem::graph], graph.data(), graph.bytes());
    decoder->launch =
        machine_.kernel(setup, device_, "tuned").prepare(device_, *decoder->problem, decoder->buffers);
    staging_.resize(std::max<Index>(std::ssize(staging_), specs[DecodeProblem::soft].bytes()));
    return *(decoders_[key] = std::move(decoder));
  }

  void decode_batch(const Code& code, const gx_ldpc_decoding& decoding, const std::int8_t* const* llrs,
                    std::uint8_t* const* messages, int* iterations, Index count) {
    Decoder& decoder = decoder_for(code, decoding.parity_rows, count);
    std::array<int, largest_batch> used{};
    int launched_with = 0;
    const auto launch = [&](int limit) {
      launched_with = decoder.problem->decoding.iterations = limit;
      run(decoder, count);
      device_.download(used.data(), decoder.buffers[DecodeProblem::iterations_used],
                       count * Index{sizeof(int)});
    };
    upload(decoder.buffers[DecodeProblem::soft], llrs, decoder.problem->bits(), count);
    launch(decoding.iterations);
    device_.download(staging_.data(), decoder.buffers[DecodeProblem::decoded], count * code.message_bits());
    for (Index i = 0; i < count; ++i) {
      // A kernel that uses every iteration does not say whether the last was enough. Allowing it one more
      // tells.
      const auto satisfies_checks = [&] {
        if (used[i] == launched_with && launched_with == decoding.iterations) launch(decoding.iterations + 1);
        return used[i] <= decoding.iterations;
      };
      pack_message(code, &staging_[i * code.message_bits()], messages[i]);
      if (is_decoded(code, decoding, messages[i], satisfies_checks))
        iterations[i] = std::min(used[i], decoding.iterations);
    }
  }

  void upload(const Buffer& target, const auto* segments, Index bytes, Index count) {
    for (Index i = 0; i < count; ++i) std::memcpy(&staging_[i * bytes], segments[i], bytes);
    device_.upload(target, staging_.data(), count * bytes);
  }

  template <class ProblemType>
  void run(const Prepared<ProblemType>& prepared, Index count) {
    prepared.problem->blocks = count;
    Steps steps(device_, {});
    prepared.launch.run(steps);
  }

  Machine& machine_;
  Device& device_;
  Experiment encode_experiment_ = encode_experiment();
  Experiment decode_experiment_ = decode_experiment();
  std::vector<std::uint8_t> staging_;
  /// They fit the largest code, and every encoder shares them.
  Buffers encoder_buffers_;
  std::map<std::pair<int, int>, Prepared<BridgeProblem>> encoders_;
  /// By base graph, Zc, rows and capacity.
  std::map<std::tuple<int, int, int, Index>, std::unique_ptr<Decoder>> decoders_;
  Index segments_held_ = 0;
};

}  // namespace

std::unique_ptr<Coder> make_device_coder(Machine& machine, Device& device) {
  return std::make_unique<DeviceCoder>(machine, device);
}

}  // namespace gx::ldpc
