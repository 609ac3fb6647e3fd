#include "compute/labs/options/job.h"

#include <fmt/format.h>

#include <cstring>

#include "compute/core/text.h"
#include "compute/core/timing.h"

namespace gx::options {
namespace {

/// Stands for the host's real work, which would make the inputs and use the prices.
void copy_rows(std::byte* target, Index target_pitch, const std::byte* source, Index source_pitch, int rows,
               Index row_bytes) {
  constexpr Index piece = 1 << 16;
#pragma omp parallel for collapse(2) if (row_bytes > piece)
  for (int row = 0; row < rows; ++row) {
    for (Index done = 0; done < row_bytes; done += piece) {
      std::memcpy(target + row * target_pitch + done, source + row * source_pitch + done,
                  std::min(piece, row_bytes - done));
    }
  }
}

}  // namespace

JobProblem::JobProblem(Parameters& parameters)
    : OptionsProblem(OptionList(type_named(parameters.word("type")), parameters.integer("n"),
                                parameters.integer("seed"))),
      chunks(parameters.integer("chunks")) {}

std::string JobProblem::title() const {
  return fmt::format("{} in {}, from the host and back",
                     counted(static_cast<double>(options.count), "option"), name_of(options.type));
}

std::vector<BufferSpec> JobProblem::buffers() const {
  std::vector<BufferSpec> specs = OptionsProblem::buffers();
  for (BufferSpec& spec : specs) spec.on_host = true;
  return specs;
}

Cost JobProblem::cost() const {
  Cost cost = OptionsProblem::cost();
  cost.within_device = false;
  return cost;
}

std::vector<Chunk> JobProblem::cut_into(Index count) const {
  const Index longest = divide_up(options.stride() / 4, count) * 4;
  std::vector<Chunk> parts;
  for (Index first = 0; first < options.stride(); first += longest) {
    const Index stride = std::min(longest, options.stride() - first);
    const Index row_bytes = stride * size_of(options.type);
    parts.push_back(
        {static_cast<int>(parts.size()), first, stride, input_rows() * row_bytes, value_rows() * row_bytes});
  }
  return parts;
}

Launch run_job(const JobProblem& problem, Buffers& buffers, const std::vector<Chunk>& chunks,
               const std::shared_ptr<TransferMethod>& method) {
  const auto on_host = std::make_shared<Timeline>();
  const auto run = [=, &problem, &buffers](bool spoil) {
    const Index width = size_of(problem.options.type);
    const Index pitch = problem.options.stride() * width;
    on_host->clear();
    method->start();
    const Stopwatch clock;
    const auto host_work = [&](const Chunk& chunk, const auto& work) {
      const double start_ms = clock.elapsed_ms();
      work(chunk.first * width, chunk.stride * width);
      on_host->push_back({Activity::Kind::host, chunk.number, start_ms, clock.elapsed_ms()});
    };
    for (const Chunk& chunk : chunks) {
      auto* staged = static_cast<std::byte*>(method->open(chunk));
      host_work(chunk, [&](Index offset, Index bytes) {
        copy_rows(staged, bytes, buffers[JobProblem::inputs].as<std::byte>() + offset, pitch,
                  problem.input_rows(), bytes);
      });
      if (spoil) std::memset(staged, 0xFF, chunk.input_bytes);
    }
    for (const Chunk& chunk : chunks) method->send(chunk);
    for (const Chunk& chunk : chunks) {
      const auto* prices = static_cast<std::byte*>(method->collect(chunk));
      host_work(chunk, [&](Index offset, Index bytes) {
        copy_rows(buffers[JobProblem::values].as<std::byte>() + offset, pitch, prices, bytes,
                  problem.value_rows(), bytes);
      });
    }
    method->finish();
  };
  const auto timeline = [=] {
    Timeline all = method->timeline();
    all.insert(all.end(), on_host->begin(), on_host->end());
    return all;
  };
  // A job on NaN comes first, so that no buffer on the way still holds the right answer.
  return {.run = [run](Steps&) { run(false); }, .before = [run](Steps&) { run(true); }, .timeline = timeline};
}

}  // namespace gx::options
