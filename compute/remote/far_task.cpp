#include "compute/remote/far_task.h"

#include <fstream>

#include "compute/core/text.h"
#include "compute/engine/one_run.h"
#include "compute/io/data/data.h"
#include "compute/io/settings.h"
#include "compute/io/sweep.h"
#include "compute/io/text/files.h"
#include "compute/labs/experiments.h"
#include "compute/users/constants.h"

namespace gx::remote {
namespace {

/// It is the agent that has to start again, and not this program.
Failure for_this_end(Failure failure) {
  if (failure.kind != Failure::Kind::device_lost) return failure;
  return {Failure::Kind::link_lost, replaced(failure.message, "the program restarts", "you connect again")};
}

}  // namespace

FarTask::FarTask(const std::shared_ptr<Link>& link, FarRequest request, SentFiles& sent)
    : link_(link), inbox_(link), request_(std::move(request)) {
  link->throw_if_lost();
  const auto find = [&](const auto& asked) {
    if constexpr (requires { asked.experiment; })
      experiment_ = &with_constants(find_experiment(all_experiments(), asked.experiment), asked.sources);
  };
  std::visit(find, request_);
  if (const Settings* settings = settings_in(request_)) settings_ = *settings;
  inbox_.send(Start{request_, gather_files(sent)});
}

// They are parsed here too, and first, so that an error names the user's own file.
std::vector<SentFile> FarTask::gather_files(SentFiles& sent) {
  std::vector<SentFile> files;
  SentFiles stamps = sent;
  for (auto& [name, text] : settings_) {
    const std::string mark = file_mark(find_parameter(*experiment_, name), text);
    if (mark.empty()) continue;
    const std::string path = text.substr(mark.size());
    const std::string stamp = file_stamp(path);
    SentFile& file = files.emplace_back(SentFile{name, mark});
    if (std::exchange(stamps[name], stamp) == stamp && !stamp.empty()) continue;
    try {
      file.bytes = read_file(path);
    } catch (const InputError& error) {
      throw InputError(name + ": " + error.what(), name);
    }
    if (path != "-" && (!stamp.empty() || std::filesystem::is_regular_file(path))) continue;
    if (!piped_) piped_.emplace(std::filesystem::temp_directory_path());
    std::ofstream(piped_->path() / name, std::ios::binary) << *file.bytes;
    text = mark + (piped_->path() / name).string();
  }
  if (!files.empty()) parsed_ = parse_parameters(*experiment_, settings_);
  sent = stamps;
  return files;
}

Setup FarTask::setup_of(const Settings& settings, const Asked& asked) const {
  if (experiment_ == nullptr) link_->refuse("it tells of a problem where none was given");
  if (const auto* measure = std::get_if<Measure>(&request_))
    return sweep_points(*experiment_, settings, parse_sweeps(*experiment_, measure->sweeps)).setups.front();
  Setup setup = make_setup(*experiment_, settings);
  for (const auto& [name, text] : asked.texts) {
    if (text == setup.asked.word(find_parameter(*experiment_, name).name)) continue;
    const auto single =
        name == "type" ? in_single_precision(setup, "the kernel or device has no f64") : std::nullopt;
    setup.asked.set(name, parse_value(find_parameter(*experiment_, name), text));
    setup = single ? *single : make_setup(*experiment_, setup.asked);
  }
  return setup;
}

Result FarTask::result_of(SentResult sent, const Settings& settings) const {
  Result result = std::move(sent.result);
  result.setup = setup_of(settings, sent.asked);
  const auto fits = [](const Array& array, const BufferSpec& spec) { return array.bytes() == spec.bytes(); };
  if (!result.arrays.empty() && !std::ranges::equal(result.arrays, result.setup.problem->buffers(), fits))
    link_->refuse("its arrays are not those of the problem");
  if (sent.limits.size() != result.ladder.size() || sent.lacks.size() != result.ladder.size())
    link_->refuse("its kernels do not match their limits");
  for (std::size_t i = 0; i < result.ladder.size(); ++i) {
    result.ladder[i].limit = [limit = sent.limits[i]](const Problem&) { return limit; };
    result.ladder[i].needs = [lack = sent.lacks[i]](const DeviceInfo&) { return lack; };
  }
  return result;
}

SharedResult FarTask::grow(Ran ran) {
  if (ran.main) result_ = result_of(std::move(*ran.main), settings_);
  if (!result_ || result_->arrays.empty()) link_->refuse("it has no result");
  for (auto& [variation, sent, refusal] : ran.variants) {
    Variant& variant = result_->variants.emplace_back(Variant{variation, nullptr, refusal});
    if (sent) variant.result = std::make_shared<const Result>(result_of(*sent, varied(settings_, variation)));
  }
  result_->complete = ran.complete;
  return std::make_shared<const Result>(*result_);
}

bool FarTask::step(const Listener& hear, const std::stop_token& stop) {
  if (!std::exchange(is_asked_, false)) inbox_.send(Step());
  std::optional<bool> more;
  const auto take = [&]<class Body>(Body& body) {
    if constexpr (std::same_as<Body, Stepped>) {
      more = body.more;
    } else if constexpr (std::same_as<Body, Asked>) {
      hear(Settled{setup_of(settings_, body)});
    } else if constexpr (std::same_as<Body, Ran>) {
      hear(grow(std::move(body)));
    } else if constexpr (std::same_as<Body, Fetched>) {
      link_->refuse("it holds elements that nobody asked for");
    } else {
      if constexpr (std::same_as<Body, Failure>) body = for_this_end(body);
      if constexpr (std::same_as<Body, Outcome>) body.omission.cause = for_this_end(body.omission.cause);
      hear(body);
    }
  };
  while (!more) {
    auto body = inbox_.next(stop);
    std::visit(take, body);
  }
  return *more;
}

}  // namespace gx::remote
