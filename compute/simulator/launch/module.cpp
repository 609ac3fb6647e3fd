#include "compute/simulator/launch/module.h"

#include "compute/simulator/observers/checker.h"
#include "compute/simulator/observers/counter.h"
#include "compute/simulator/observers/recorder.h"

namespace gx::sim {
namespace {

/// About how much of a launch's time the checked run takes.
constexpr double checking_share = 0.85;

/// Only optimised code copies a vector whole, so only there can that be misaligned. The time may run out,
/// too.
class CounterWithFaults : public Counter {
 public:
  CounterWithFaults(const Linkage& linkage, Checker& checker) : Counter(linkage), checker_(checker) {}
  void strayed(const Warp& warp, const Stray& stray) override { checker_.strayed(warp, stray); }
  void misaligned(const Warp& warp, const Stray& stray) override { checker_.misaligned(warp, stray); }
  void faulted(const Warp& warp, const Fault& fault) override { checker_.faulted(warp, fault); }

 private:
  Checker& checker_;
};

class RecordingChecker : public Checker {
 public:
  using Checker::Checker;

  void executes(const Warp& warp, const Instruction& instruction, Mask lanes) override {
    Checker::executes(warp, instruction, lanes);
    if (recorder != nullptr) recorder->executes(warp, instruction, lanes);
  }
  void accessed(const Warp& warp, const Access& access) override {
    Checker::accessed(warp, access);
    if (recorder != nullptr) recorder->accessed(warp, access);
  }
  void block_synchronised(const Warp& warp) override {
    Checker::block_synchronised(warp);
    if (recorder != nullptr) recorder->block_synchronised(warp);
  }
  void assigned(const Warp& warp, Mask lanes, const Object& local, std::int64_t offset, int bytes,
                const Lanes& values) override {
    recorder->assigned(warp, lanes, local, offset, bytes, values);
  }

  Recorder* recorder = nullptr;
};

void undo(LaunchContext& run, DeviceMemory& memory) {
  run.journal.undo();
  for (Region* region : run.freed) region->freed.reset();
  for (Region* region : run.allocated) memory.release(*region, {});
}

std::size_t digest_of_results(const LaunchContext& run) {
  const std::hash<std::string_view> hash;
  std::size_t digest = hash(run.printed);
  for (const auto& [region, entry] : run.journal.entries())
    digest +=
        (region->address + entry.begin) ^ hash({reinterpret_cast<const char*>(region->data + entry.begin),
                                                static_cast<std::size_t>(entry.end - entry.begin)});
  return digest;
}

/// Whether a launch that has been undone gives other results when shared and local memory start otherwise. As
/// floats, the three are NaN, and huge with either sign.
bool depends_on_junk(const LaunchContext& first, std::size_t digest, const Pulse& pulse) {
  return std::ranges::any_of(std::array<std::uint8_t, 3>{0xFF, 0x7E, 0xFE}, [&](std::uint8_t junk) {
    Observer nobody;
    LaunchContext run{first.code, first.kernel, first.shape, first.arguments, nobody, Journal(true), junk};
    const Ending ending = run_grid(run, [&](std::uint64_t done) {
      return run.instructions > 2 * first.instructions ? Fault{Finding::Kind::endless} : pulse(done);
    });
    const bool differs = ending != Ending::finished || digest_of_results(run) != digest;
    undo(run, first.code.linkage.memory);
    return differs;
  });
}

void keep(LaunchContext& run, DeviceMemory& memory, LaunchResult& result) {
  result.printed = std::move(run.printed);
  for (const auto& [region, entry] : run.journal.entries())
    result.written.push_back({region, entry.begin, entry.end});
  for (Region* region : run.allocated)
    region->written.reset(region->bytes, true);  // these writes were not checked
  for (Region* region : run.freed) memory.release(*region, region->freed.value_or(Place()));
}

}  // namespace

LaunchResult Module::launch(const std::string& symbol, const Shape& shape, const Arguments& arguments,
                            const Watcher& watcher, Usage* usage, Recorder* recorder) {
  const Function& unoptimised = checked.kernel(symbol);
  const Function& optimised = counted.kernel(symbol);
  const std::string name = ptx::short_name(symbol);
  const auto shared_bytes =
      static_cast<std::int64_t>(checked.static_shared_bytes(unoptimised) + shape.dynamic_shared_bytes);
  LaunchResult result{{name, shape.grid, shape.block, shared_bytes, false}};
  const auto pulse = [&](double from, double to) {
    return [&, from, to](std::uint64_t done) {
      return watcher({from + (to - from) * done / shape.blocks(), done});
    };
  };
  {
    RecordingChecker checker(unoptimised, shape, arguments, linkage, usage);
    checker.recorder = recorder;
    LaunchContext run{checked, unoptimised, shape, arguments, checker, Journal(true)};
    run.tells_assignments = recorder != nullptr && recorder->begin(unoptimised, shape, arguments, linkage);
    result.ending = run_grid(run, pulse(0, checking_share));
    if (result.ending != Ending::finished) {
      result.findings = checker.conclude(name);
      keep(run, linkage.memory, result);
      return result;
    }
    const std::size_t digest = checker.has_unset_reads() ? digest_of_results(run) : 0;
    undo(run, linkage.memory);
    if (checker.has_unset_reads() && !depends_on_junk(run, digest, pulse(checking_share, checking_share)))
      checker.excuse_unset_reads();
    result.findings = checker.conclude(name);
  }
  Checker late_checker(unoptimised, shape, arguments, linkage, nullptr);
  CounterWithFaults counter(linkage, late_checker);
  LaunchContext run{counted, optimised, shape, arguments, counter, Journal(false)};
  result.ending = run_grid(run, pulse(checking_share, 1));
  keep(run, linkage.memory, result);
  result.launch.finished = result.ending == Ending::finished;
  if (result.launch.finished) {
    counter.add_to(result.launch);
  } else if (std::ranges::none_of(result.findings, &Finding::is_error)) {
    result.findings = late_checker.conclude(name);
  }
  return result;
}

}  // namespace gx::sim
