#include "ui/lessons/step_setter.h"

#include "compute/core/errors.h"
#include "ui/session/writing.h"

namespace gx::ui {

void StepSetter::set(const Step& step, std::optional<Index> option) {
  const DeviceInfo& device = choices_.device();
  if (!start_) start_ = {choices_.experiment().name, device.id, choices_.view().name};
  if (start_->device == DeviceId()) start_->device = device.id;
  if (!device.is_simulated()) timed_device_ = device.id;
  const Program earlier = std::exchange(lent_, {});
  if (step.has_experiment()) set_run(step, option);
  if (step.code && !choices_.inventory().devices.empty()) {
    set_aside(choices_.experiment().name);
    step.is_exercise() ? open_exercise(choices_, *step.code)
                       : set_code(*step.code, step.question.has_value());
    choices_.reopen_view(step.view, option);
  }
  if (earlier.name != lent_.name) take_back(earlier);
}

void StepSetter::set_aside(const std::string& experiment) {
  const Choices::Entry& entry = choices_.entry(experiment);
  own_settings.try_emplace(experiment, Bookmark::Chosen{entry.settings.given(), entry.kernel});
}

void StepSetter::set_run(const Step& step, std::optional<Index> option) {
  set_aside(step.experiment().name);
  if (step.is_simulated != choices_.device().is_simulated()) {
    const DeviceId timed = timed_device_ == DeviceId() ? choices_.inventory().default_device : timed_device_;
    choices_.pick_device(step.is_simulated ? Backend::sim : timed);
  }
  choices_.open_experiment(step.experiment().name);
  choices_.pick_kernel(step.kernel);
  choices_.set_rival(step.rival);
  choices_.reopen_view(step.view, option);
  if (choices_.settings().given() != step.settings) choices_.set_settings(step.settings);
  choices_.resolve(step.setup.parameters);
  if (step.is_simulated && !choices_.device().is_simulated() && !choices_.inventory().devices.empty())
    throw InputError("this step needs the simulator, and there is none here");
}

void StepSetter::set_code(const Draft& code, bool must_be_unedited) {
  const std::vector<Draft>& drafts = choices_.drafts().all();
  std::string& name = drafts_[code.source.text()];
  if (must_be_unedited || choices_.drafts().find(name) == nullptr) {
    const auto same = std::ranges::find_if(drafts, [&](const Draft& draft) {
      return draft.is_program() && draft.exercise.empty() && draft.source.text() == code.source.text();
    });
    name = same != drafts.end() ? same->source.name : choices_.drafts().add(code);
  }
  lent_ = {name, {{name, code.source.text()}}};
  open_draft(choices_, name);
}

void StepSetter::take_back(const Program& lent) {
  const Draft* draft = choices_.drafts().find(lent.name);
  if (draft == nullptr || !draft->path.empty() || draft->source.text() != lent.text()) return;
  drafts_.erase(lent.text());
  choices_.drafts().close(lent.name);
}

void StepSetter::give_back(bool returns) {
  take_back(std::exchange(lent_, {}));
  forget_edits();
  for (const auto& [experiment, own] : std::exchange(own_settings, {})) {
    choices_.restore_kernel(experiment, own.kernel);
    choices_.restore_settings(experiment, own.settings);
  }
  const std::optional<Start> start = std::exchange(start_, {});
  if (!start || !returns) return;
  choices_.open_experiment(start->experiment);
  // A device that they picked during the lesson stays.
  if (start->device == Backend::sim)
    choices_.pick_device(start->device);
  else if (choices_.device().is_simulated())
    choices_.pick_device(timed_device_);
  choices_.open_view(start->view);
}

bool StepSetter::is_open(const Step& step) const {
  if (step.has_experiment()) return &choices_.experiment() == &step.experiment();
  const Draft* draft = choices_.draft();
  if (!step.code || draft == nullptr) return false;
  if (step.is_exercise()) return draft == answer_to(choices_.drafts(), *step.code);
  return draft->source.name == lent_.name || draft->source.text() == step.code->source.text();
}

bool StepSetter::is_unchanged(const Step& step) const {
  if (!is_open(step)) return false;
  if (!step.code) return choices_.settings().given() == step.settings;
  return step.is_exercise() || choices_.draft()->source.text() == step.code->source.text();
}

}  // namespace gx::ui
