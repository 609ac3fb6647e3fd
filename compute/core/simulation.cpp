#include "compute/core/simulation.h"

#include <fmt/format.h>

#include <algorithm>

#include "compute/core/replay.h"

namespace gx {

std::string name_of(Finding::Kind kind) {
  constexpr std::array names{
      "race",         "out-of-bounds", "uninitialised",  "barrier",      "misaligned", "invalid-launch",
      "host-pointer", "endless",       "use-after-free", "invalid-call", "assertion",  "arithmetic",
      "crash",        "limit",         "no-time",        "compile",      "unsupported"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string Finding::text() const {
  const std::string where = place.line > 0 ? fmt::format("{}:{}", place.file, place.line) : place.file;
  return fmt::format("{}: {}: {}: {}", where, is_error() ? "error" : "warning", name_of(kind), message);
}

const std::array<Counts::Field, 15> Counts::fields{
    {{"global_load_requests", &Counts::global_load_requests},
     {"global_store_requests", &Counts::global_store_requests},
     {"global_load_sectors", &Counts::global_load_sectors},
     {"global_store_sectors", &Counts::global_store_sectors},
     {"fewest_global_load_sectors", &Counts::fewest_global_load_sectors},
     {"fewest_global_store_sectors", &Counts::fewest_global_store_sectors},
     {"shared_load_wavefronts", &Counts::shared_load_wavefronts},
     {"shared_store_wavefronts", &Counts::shared_store_wavefronts},
     {"bank_conflicts", &Counts::bank_conflicts},
     {"warp_instructions", &Counts::warp_instructions},
     {"idle_lanes", &Counts::idle_lanes},
     {"barriers", &Counts::barriers},
     {"atomics", &Counts::atomics},
     {"contended_atomics", &Counts::contended_atomics},
     {"flops", &Counts::flops}}};

Counts& Counts::operator+=(const Counts& other) {
  for (const Field& field : fields) this->*field.member += other.*field.member;
  return *this;
}

double Counts::idle_share() const {
  return warp_instructions == 0 ? 0 : idle_lanes / (32.0 * warp_instructions);
}

std::optional<double> Counts::flops_per_byte() const {
  return sectors() == 0 ? std::nullopt : std::optional(flops / (32.0 * sectors()));
}

const Finding* Simulation::first_error() const {
  const auto found = std::ranges::find_if(findings, &Finding::is_error);
  return found == findings.end() ? nullptr : &*found;
}

std::optional<Focus> Simulation::better_focus() const {
  const Finding* error = first_error();
  if (!replay || error == nullptr || !error->culprit || error->culprit->focus == replay->focus)
    return std::nullopt;
  return error->culprit->focus;
}

}  // namespace gx
