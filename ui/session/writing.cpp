#include "ui/session/writing.h"

#include <filesystem>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/exercises/exercise.h"
#include "compute/io/settings.h"
#include "compute/users/starter.h"
#include "compute/users/user_kernel.h"

namespace gx::ui {
namespace {

/// The chosen one if it will do. CUDA goes to the simulator first, since that explains what is wrong.
DeviceId device_for(const Choices& choices, const Draft& draft) {
  if (draft.suits(draft.experiment, choices.device().backend())) return choices.device().id;
  const DeviceInfo* best = nullptr;
  const auto rank = [](const DeviceInfo& device) { return std::pair(device.is_simulated(), device.is_gpu); };
  for (const DeviceInfo& device : choices.inventory().devices) {
    if (draft.suits(draft.experiment, device.backend()) && (best == nullptr || rank(device) > rank(*best)))
      best = &device;
  }
  if (best == nullptr)
    throw InputError(draft.source.name + " needs " +
                     (is_opencl(draft.source) ? "an OpenCL device" : "the simulator") +
                     ", and there is none here");
  return best->id;
}

/// The settings stay if a user's kernel can take them, and they are neither tiny nor long to simulate.
Settings suitable_settings(const Choices& choices, bool is_simulated,
                           const std::function<void(const Setup&)>& try_out) {
  const Experiment& experiment = choices.experiment();
  const Contract& contract = contract_of(experiment);
  const Settings& given = choices.settings().given();
  const Settings& example = is_simulated ? contract.example : experiment.report.quick;
  try {
    const Setup setup = make_setup(experiment, given);
    try_out(setup);
    const double size = setup.problem->cost().bytes / make_setup(experiment, example).problem->cost().bytes;
    const bool has_own_data = std::ranges::any_of(
        given, [](const auto& setting) { return named_file(setting.second).has_value(); });
    if (contract.call(*setup.problem).refusal.empty() &&
        (has_own_data || (size > 0.1 && (size < 20 || !is_simulated))))
      return given;
  } catch (const InputError&) {
    return example;
  }
  return example;
}

void choose(Choices& choices, const std::string& name, const DeviceId& device, const Settings& settings) {
  choices.restore_kernel(choices.experiment().name, name);
  if (settings != choices.settings().given()) choices.set_settings(settings);
  choices.pick_device(device);
  choices.open_view(device.backend() == Backend::sim ? "memory" : "check");
}

}  // namespace

std::vector<KernelInfo> copyable_rungs(const Choices& choices) {
  std::vector<KernelInfo> rungs;
  const Inventory& inventory = choices.inventory();
  for (const Backend backend : {Backend::sim, Backend::opencl}) {
    if (choices.experiment().contract == nullptr ||
        std::ranges::count(inventory.devices, backend, &DeviceInfo::backend) == 0)
      continue;
    std::ranges::copy_if(ladder_of(inventory.kernels, choices.experiment().name, backend),
                         std::back_inserter(rungs), &KernelInfo::is_textbook);
  }
  return rungs;
}

void start_kernel(Choices& choices, Backend backend, const KernelInfo* rung) {
  const Experiment& experiment = choices.experiment();
  const std::string name =
      "my-" + (rung == nullptr ? experiment.name : rung->name) + (backend == Backend::opencl ? ".cl" : ".cu");
  Draft draft{.experiment = experiment.name, .source = {name, {{name, ""}}}, .is_trusted = true};
  const DeviceId device = device_for(choices, draft);
  const auto text_for = [&](const Setup& setup) { return starter_text(setup, backend, rung); };
  const Settings settings = suitable_settings(choices, device.backend() == Backend::sim, text_for);
  draft.source.files[name] = text_for(make_setup(experiment, settings));
  choose(choices, choices.drafts().add(std::move(draft)), device, settings);
}

Draft exercise_starter(const std::string& name_or_path) {
  const std::optional<std::string> text = exercise_text(name_or_path);
  if (!text) throw InputError("there is no exercise " + in_quotes(name_or_path) + "; `exercises` lists them");
  const std::string name = replaced(std::filesystem::path(name_or_path).stem(), ".", "-");
  const std::string file = name + ".cu";
  return {.source = {file, {{file, parse_exercise(*text).starter + "\n"}}},
          .is_trusted = true,
          .exercise = name,
          .own_exercise = name == name_or_path ? "" : *text};
}

std::optional<std::string> exercise_of(const Draft& draft) {
  if (!draft.own_exercise.empty()) return draft.own_exercise;
  return draft.exercise.empty() ? std::nullopt : exercise_text(draft.exercise);
}

const Draft* answer_to(const Drafts& drafts, const Draft& starter) {
  const auto found = std::ranges::find_if(drafts.all(), [&](const Draft& draft) {
    return draft.exercise == starter.exercise && draft.own_exercise.empty() == starter.own_exercise.empty();
  });
  return found == drafts.all().end() ? nullptr : &*found;
}

void open_exercise(Choices& choices, const Draft& starter) {
  const Draft* begun = answer_to(choices.drafts(), starter);
  const bool is_revised = begun != nullptr && begun->own_exercise != starter.own_exercise;
  const std::string name = begun != nullptr ? begun->source.name : choices.drafts().add(starter);
  if (is_revised) {
    choices.drafts().change(name, [&](Draft& draft) {
      draft.own_exercise = starter.own_exercise;
      draft.is_trusted &= starter.is_trusted;
      draft.has_passed = false;
    });
  }
  open_draft(choices, name);
  choices.open_view("task");
}

void restart_exercise(Choices& choices) {
  const Draft& answer = *choices.draft();
  const std::string text = exercise_of(answer).value_or("");
  choices.drafts().change(answer.source.name, [starter = parse_exercise(text).starter + "\n"](Draft& draft) {
    draft.source.files.at(draft.source.name) = starter;
    draft.is_saved = false;
  });
}

void open_draft(Choices& choices, const std::string& name) {
  const Draft draft = *choices.drafts().find(name);
  const DeviceId device = device_for(choices, draft);
  if (draft.is_program()) {
    choices.restore_kernel(choices.experiment().name, name);
    return choices.pick_device(device);
  }
  choices.open_experiment(draft.experiment);
  const Settings settings = suitable_settings(choices, device.backend() == Backend::sim, [](const Setup&) {});
  choose(choices, name, device, with_type_of(draft.source, choices.experiment(), settings));
}

}  // namespace gx::ui
