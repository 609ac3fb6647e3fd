#include "ui/session/ladder_counts.h"

#include <ranges>

namespace gx::ui {

LadderCounts::LadderCounts(Session& session, QObject* parent) : QObject(parent), session_(session) {
  connect(&session.preview, &Preview::result_changed, this, [this](const SharedResult& previous) {
    const SharedResult& result = session_.preview.result();
    const bool same_problem = result && previous && result->setup.key() == previous->setup.key();
    if (!same_problem && !std::exchange(by_rung_, {}).empty()) emit changed();
    if (result) add(result);
  });
  connect(&session.service, &RunService::drawn, this,
          [this](quint64 /*number*/, const SharedResult& result) { add(result); });
}

std::vector<SharedResult> LadderCounts::results() const {
  const auto results = by_rung_ | std::views::values;
  return {results.begin(), results.end()};
}

void LadderCounts::add(const SharedResult& result) {
  const SharedResult& shown = session_.preview.result();
  if (!result->simulation || !shown || shown->setup.key() != result->setup.key()) return;
  by_rung_[result->record.rung] = result;
  emit changed();
}

std::vector<std::string> LadderCounts::uncounted() const {
  if (by_rung_.empty()) return {};
  const Result& known = *by_rung_.begin()->second;
  std::vector<std::string> names;
  for (int rung = 0; const KernelInfo& kernel : known.ladder) {
    if (!by_rung_.contains(rung++) && kernel.refusal(*known.setup.problem, known.record.device).empty())
      names.push_back(kernel.name);
  }
  return names;
}

void LadderCounts::count_every_kernel() {
  Run run = session_.choices.run();
  run.extras.reset();
  run.focus.reset();
  run.patient = true;
  if (!session_.preview.up_to_date()) return emit session_.messages.noted(tr("Run these settings first"));
  for (const std::string& kernel : uncounted()) {
    run.kernel = kernel;
    session_.service.draw(run);
  }
}

}  // namespace gx::ui
