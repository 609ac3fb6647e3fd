#include "compute/simulator/observers/checker.h"

#include <fmt/format.h>

#include "compute/simulator/memory/addresses.h"

namespace gx::sim {
namespace {

using Kind = Finding::Kind;

/// No program has memory this low.
constexpr Address null_reach = 1 << 16;

const char* verb_of(const Instruction& instruction) {
  return instruction.op == Op::load ? "reads" : "writes";
}

}  // namespace

void Checker::executes(const Warp& warp, const Instruction& instruction, Mask lanes) {
  if (!instruction.divides) return;
  const Lanes& divisors = warp.value(instruction.from[1]);
  if (const Mask zero = lanes_where(
          lanes, [&](int lane) { return extended(divisors[lane], instruction.width, false) == 0; })) {
    faulted(warp, {Kind::arithmetic, zero,
                   "divides a whole number by zero. A GPU goes on, with a result that means nothing.",
                   Finding::Severity::warning});
  }
}

void Checker::accessed(const Warp& warp, const Access& access) {
  const Instruction& instruction = access.instruction;
  if (access.region.kind == Region::Kind::constant) return;
  if (instruction.op == Op::load || (instruction.op == Op::atomic && !instruction.overwrites))
    check_written(warp, access);
  if (instruction.op != Op::load)
    for_lanes(access.lanes,
              [&](int lane) { access.region.written.insert(access.offset(lane), instruction.bytes()); });
  races_.check(warp, access);
  if (usage_ == nullptr || access.region.kind == Region::Kind::shared || instruction.op == Op::atomic ||
      instruction.is_volatile)
    return;
  const bool reads = instruction.op == Op::load;
  for_lanes(reads ? access.lanes : access.lanes & ~access.unchanged, [&](int lane) {
    (reads ? usage_->read : usage_->written).add(access.addresses[lane], instruction.bytes());
  });
}

void Checker::check_written(const Warp& warp, const Access& access) {
  Region& region = access.region;
  const int bytes = access.instruction.bytes();
  Mask unset = lanes_where(access.lanes,
                           [&](int lane) { return !region.written.has_any(access.offset(lane), bytes); });
  if (unset == 0) return;
  const Named named = names_.of(region, access.addresses[first_of(unset)]);
  unset = lanes_where(unset, [&](int lane) {
    const auto piece = named.piece_that_must_be_set(access.addresses[lane]);
    const Address start = named.address + (piece ? piece->offset : 0);
    return piece && !(region.holds(start, piece->bytes) &&
                      region.written.has_any(start - region.address, piece->bytes));
  });
  if (unset == 0) return;
  const bool is_shared = region.kind == Region::Kind::shared;
  if (!is_shared) read_unwritten_.insert(&region);
  has_unset_reads_ |= is_shared;
  const auto doubt = is_shared ? Suspect::Doubt::unused : Suspect::Doubt::none;
  suspects_.add(
      {.kind = Kind::uninitialised, .place = warp.place(), .doubt = doubt}, warp, unset,
      [&]() -> Explanation {
        return {
            named.name,
            fmt::format(
                "{} {}, which nothing has written. {}",
                access.instruction.op == Op::load ? "reads" : "builds on",
                named.element(access.addresses[first_of(unset)], bytes),
                is_shared ? "Shared memory starts with whatever an earlier block left: have the threads set "
                            "it, then call __syncthreads(). If a guard or a return skips that write, write 0 "
                            "there instead."
                          : "cudaMalloc does not clear memory: copy the data in, all of it, or clear it with "
                            "cudaMemset.")};
      });
}

void Checker::read_unset(const Warp& warp, Mask lanes, const Object& local, std::int64_t offset, int bytes) {
  has_unset_reads_ = true;
  suspects_.add({.kind = Kind::uninitialised, .place = warp.place(), .doubt = Suspect::Doubt::unused}, warp,
                lanes, [&]() -> Explanation {
                  return {
                      local.name,
                      fmt::format("reads `{}{}`, which has no value yet. Give it one where it is declared.",
                                  local.name, ptx::path_within(*local.type, offset, bytes))};
                });
}

void Checker::strayed(const Warp& warp, const Stray& stray) {
  const bool is_wild = stray.region == nullptr && stray.local == nullptr;
  Kind kind = stray.region != nullptr && stray.region->freed ? Kind::use_after_free : Kind::out_of_bounds;
  if (is_wild && !linkage_.memory.is_reserved(stray.address) && is_host_memory(stray.address))
    kind = Kind::host_pointer;
  const Place origin = is_wild || stray.local != nullptr ? Place() : stray.region->origin().value_or(Place());
  suspects_.add({.kind = kind, .place = warp.place(), .other = linkage_.place_id(origin.file, origin.line)},
                warp, only(stray.lane),
                [&] { return is_wild ? explain_wild(stray, kind) : explain_overrun(stray); });
}

void Checker::misaligned(const Warp& warp, const Stray& stray) {
  // The two halves of a vector are one access on a GPU.
  const Piece piece = stray.instruction.piece;
  const int bytes = piece == Piece::whole ? stray.instruction.bytes() : 16;
  const Address start = stray.address - (piece == Piece::upper ? 8 : 0);
  const Named named = names_.of(*stray.region, start);
  faulted(warp, {Kind::misaligned, only(stray.lane),
                 fmt::format("{0} {1} bytes at once from {2} on, which lies {3} bytes past a multiple of "
                             "{1}, where it must lie on one. Pad each row, or the data before it, to a "
                             "multiple of {1} bytes, or take the elements one at a time.",
                             verb_of(stray.instruction), bytes, named.element(start, 1), start % bytes)});
}

Explanation Checker::explain_overrun(const Stray& stray) const {
  const Region* region = stray.region;
  const Named named = region != nullptr
                          ? names_.of(*region, stray.address)
                          : Named{stray.local->name, stray.local->type, false,
                                  stray.address - LocalAddress::offset(stray.address), stray.local->bytes};
  const int bytes = stray.instruction.bytes();
  const std::string deed =
      fmt::format("{} {}", verb_of(stray.instruction), named.element(stray.address, bytes));
  if (region != nullptr && region->freed)
    return {named.name, fmt::format("{}, which was freed on line {}. Free it only after its last use.", deed,
                                    region->freed->line)};
  if (stray.address < named.address)
    return {named.name, deed +
                            ", which lies before the start. Check what is taken from the index, as at the "
                            "edge of a stencil."};
  std::string advice = "Check the index, and whether it was declared large enough.";
  if (region != nullptr && region->address == SharedAddress::of(Code::dynamic_shared)) {
    advice = "Its size, in bytes, is the third value between <<< and >>>.";
  } else if (region != nullptr && region->name.empty()) {
    advice =
        "Guard each part of the index, as with `if (i < n)`. If the array seems too small, check that its "
        "size was given in bytes.";
  }
  return {named.name,
          fmt::format("{}, but {} has only {}. {}", deed, named.title(), named.size(bytes), advice)};
}

Explanation Checker::explain_wild(const Stray& stray, Kind kind) const {
  const std::optional<Named> pointer = names_.nearest(stray.address);
  const char* verb = verb_of(stray.instruction);
  const std::string element = pointer ? pointer->element(stray.address, stray.instruction.bytes()) : "";
  if (kind == Kind::host_pointer) {
    const std::string what =
        pointer ? fmt::format("{}, but {} points to", element, pointer->title()) : "through a pointer to";
    return {"", fmt::format(
                    "{} {} the host's memory, which a GPU cannot reach. Pass a pointer from cudaMalloc or "
                    "cudaMallocManaged. That goes for the pointers inside a struct too.",
                    verb, what)};
  }
  if (stray.address < null_reach) {
    const std::string what = pointer ? fmt::format("{}, but {} is", element, pointer->title()) : "through";
    return {
        "",
        fmt::format(
            "{} {} a null pointer. Check that it was allocated, and that cudaMalloc was given its address.",
            verb, what)};
  }
  return {
      "",
      fmt::format(
          "{} far outside every allocation. Either the index is wild, as when an unsigned number goes below "
          "zero, or the pointer was never set.",
          verb)};
}

void Checker::faulted(const Warp& warp, const Fault& fault) {
  suspects_.add({fault.kind, fault.severity, fault.place == 0 ? warp.place() : fault.place, fault.other},
                warp, fault.lanes, [&] { return Explanation{fault.subject, fault.text}; });
}

void Checker::excuse_unset_reads() {
  suspects_.clear_if([](const Suspect& suspect) { return suspect.doubt == Suspect::Doubt::unused; });
}

std::vector<Finding> Checker::conclude(const std::string& kernel) {
  // Or each later kernel would report the same.
  for (Region* region : read_unwritten_) region->written.reset(region->bytes, true);
  suspects_.clear_if([&](const Suspect& suspect) { return races_.excuses(suspect); });
  std::vector<Finding> findings = suspects_.findings(linkage_.places, kernel);
  if (races_.has_forgotten()) {
    findings.push_back(
        {Kind::limit,
         Finding::Severity::warning,
         {},
         {},
         kernel,
         fmt::format(
             "`{}` touches too much memory for every access to be remembered, so a race between blocks that "
             "lie far apart may have been missed. A smaller size would show it.",
             kernel)});
  }
  return findings;
}

}  // namespace gx::sim
