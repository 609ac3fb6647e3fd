// Each plain struct of a message, for cereal. A list that lacks one of its struct's members does not compile.
#pragma once

#include "compute/remote/messages.h"

// NOLINTBEGIN(bugprone-macro-parentheses, cppcoreguidelines-macro-usage): only a macro can bind a list of
// names
#define GX_FIELDS(Type, ...)                      \
  template <class Archive>                        \
  void serialize(Archive& archive, Type& whole) { \
    auto& [__VA_ARGS__] = whole;                  \
    archive(__VA_ARGS__);                         \
  }
// NOLINTEND(bugprone-macro-parentheses, cppcoreguidelines-macro-usage)

namespace gx {

GX_FIELDS(DeviceInfo, id, name, driver, is_gpu, has_doubles, shares_host_memory, compute_units, largest_group,
          compute_capability, memory_bytes, largest_buffer_bytes, cache_flush_bytes, properties)
GX_FIELDS(Footprint, function, group_size, registers, private_bytes, shared_bytes, occupancy)
GX_FIELDS(MissingBackend, backend, reason, is_remote)
GX_FIELDS(Inventory, devices, missing, kernels, default_device)

GX_FIELDS(Place, file, line)
GX_FIELDS(Focus, launch, block)
GX_FIELDS(Culprit, focus, thread)
GX_FIELDS(Race, cell, address, later_use, earlier_use, earlier)
GX_FIELDS(Finding, kind, severity, place, other, kernel, message, culprit, race)
GX_FIELDS(SimulatedLaunch, kernel, grid, block, shared_bytes, finished, total, lines)
GX_FIELDS(Simulation, launches, findings, sources, replay)
GX_FIELDS(Program, name, files, arguments, time_limit_s, reads_input, unconfined, focus, follows_errors,
          label)

GX_FIELDS(WrongCell, index, expected)
GX_FIELDS(Verdict, passed, max_error, tolerance, method, fault, wrong_cells, worst_cell)
GX_FIELDS(Statistics, samples, median_ms, q1_ms, q3_ms, min_ms)
GX_FIELDS(Timing, kernel, measured, cache, samples_ms, clock_share, throttled, allocate_ms, compile_ms,
          upload_ms, download_ms)
GX_FIELDS(Cost, bytes, flops, items, item_rate, headline, within_device)
GX_FIELDS(Record, experiment, title, parameters, swept, scalar_outputs, device, kernel, rung, footprints,
          verdict, timing, cost, scratch_bytes, copy_bandwidth, peak_flops, time, version, recording,
          other_cells)
GX_FIELDS(Extent, low, high)
GX_FIELDS(Activity, kind, chunk, start_ms, end_ms)
GX_FIELDS(TraceStep::Link, from, to)
GX_FIELDS(TraceStep, label, state, links, comparisons, operations)
GX_FIELDS(Variation, changes, kernel)
GX_FIELDS(Extras, drift, variants, measured, plan, rival)

GX_FIELDS(FindDevices, only)
GX_FIELDS(Run, experiment, settings, device, kernel, extras, wants_trace, takes_stand_in, patient, sources,
          focus, follows_errors, rival)
GX_FIELDS(Measure, experiment, settings, devices, kernels, sweeps, cache, time_limit_ms, needs_every_kernel,
          patient, sources, is_half)
GX_FIELDS(Verify, experiment, settings, device, sources)
GX_FIELDS(FindCeilings, device)
GX_FIELDS(Grade, exercise, hand_in, device, seed, counted)

GX_FIELDS(Status, text)
GX_FIELDS(Failure, kind, message, parameter, findings)
GX_FIELDS(Omission, kernel, point, cause, asked)
GX_FIELDS(Progress, done, total, seconds_left)
GX_FIELDS(Outcome, problem, title, record, omission)
GX_FIELDS(Checked::Declined, reason, for_the_device)
GX_FIELDS(Checked, kernel, rung, settings, answer)
GX_FIELDS(CeilingsFound, device, ceilings)
GX_FIELDS(Graded::Check, title, passed, remark, was_tried)
GX_FIELDS(Graded, checks, findings)

template <class Archive>
void serialize(Archive& archive, Counts& counts) {
  for (const Counts::Field& field : Counts::fields) archive(counts.*field.member);
}

/// Its two functions stay behind.
template <class Archive>
void serialize(Archive& archive, KernelInfo& kernel) {
  auto& [experiment, name, idea, is_library, traces, limit, needs, main_source, is_textbook, approximation,
         backend, source_path, source_hash, users_source] = kernel;
  archive(experiment, name, idea, is_library, traces, main_source, is_textbook, approximation, backend,
          source_path, source_hash, users_source);
}

// The last value of each enum. One that has none here does not compile.
constexpr auto last_of(Backend /*any*/) { return Backend::other; }
constexpr auto last_of(ElementType /*any*/) { return ElementType::f64; }
constexpr auto last_of(Cache /*any*/) { return Cache::hot; }
constexpr auto last_of(MemoryUse /*any*/) { return MemoryUse::atomic; }
constexpr auto last_of(Finding::Kind /*any*/) { return Finding::Kind::unsupported; }
constexpr auto last_of(Finding::Severity /*any*/) { return Finding::Severity::warning; }
constexpr auto last_of(Cost::Headline /*any*/) { return Cost::Headline::items; }
constexpr auto last_of(Activity::Kind /*any*/) { return Activity::Kind::download; }
constexpr auto last_of(Failure::Kind /*any*/) { return Failure::Kind::stopped; }

namespace remote {

GX_FIELDS(SentFile, setting, mark, bytes)
GX_FIELDS(Start, request, files)
GX_FIELDS(Fetch, array, parts, extents)
GX_FIELDS(Release, array)
GX_FIELDS(Order, number, body)
GX_FIELDS(Asked, texts)
GX_FIELDS(SentResult, result, asked, limits, lacks)
GX_FIELDS(SentVariant, variation, result, refusal)
GX_FIELDS(Ran, main, variants, complete)
GX_FIELDS(Stepped, more)
GX_FIELDS(Fetched, bytes, extents)
GX_FIELDS(Answer, number, body)

void serialize(auto& /*archive*/, Step& /*empty*/) {}
void serialize(auto& /*archive*/, Abandon& /*empty*/) {}

}  // namespace remote
}  // namespace gx
