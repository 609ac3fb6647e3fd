#include "compute/core/far_elements.h"

#include <utility>

namespace gx {
namespace {

thread_local Rehearsal* current =
    nullptr;  // NOLINT(*-avoid-non-const-global-variables): views pass no context

}  // namespace

Rehearsal::Rehearsal() : outer_(std::exchange(current, this)) {}

Rehearsal::~Rehearsal() { current = outer_; }

bool Rehearsal::excuses(FarElements& elements) {
  if (current != nullptr) current->missed_.insert(elements.shared_from_this());
  return current != nullptr;
}

bool Rehearsal::has_missed() { return current != nullptr && !current->missed_.empty(); }

void Rehearsal::fetch(const Missed& missed) {
  std::vector<std::function<void()>> waits;
  for (const auto& elements : missed) waits.push_back(elements->ask());
  for (const auto& wait : waits) wait();
}

void Rehearsal::perfect(const std::function<void()>& read) {
  while (true) {
    const Rehearsal rehearsal;
    read();
    if (rehearsal.missed().empty()) return;
    fetch(rehearsal.missed());
  }
}

}  // namespace gx
