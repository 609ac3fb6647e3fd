#include "app/worker.h"

#include "compute/core/errors.h"
#include "compute/io/settings.h"

namespace gx::app {
namespace {

// A quick preview may finish, so that a moving slider shows results. A slow one makes way for a newer, and
// so does one that has shown a result and is only adding to it.
constexpr int patience_ms = 250;

std::optional<double> patience_for(const ui::Job& job) {
  return job.patient ? std::nullopt : std::optional(usual_patience_ms);
}

std::shared_ptr<Campaign> campaign_for(Engine& engine, const ui::Job& job) {
  if (job.devices.empty() || job.kernels.empty()) throw InputError("tick at least one kernel and one device");
  Plan plan{job.points(), {}, job.kernels, job.cache};
  if (job.sweeps.empty()) plan.patience_ms = patience_for(job);  // a sweep has its own limit
  for (const std::string& id : job.devices) plan.devices.push_back(&engine.machine().device(id));
  auto campaign = std::make_shared<Campaign>(engine, std::move(plan));
  if (campaign->finished()) campaign->require_every_kernel();
  return campaign;
}

}  // namespace

Worker::Worker(std::vector<Backend> backends)
    : thread_(QThread::create([this, backends = std::move(backends)] { work(backends); })) {
  connect(this, &Worker::mail_arrived, this, &Worker::deliver, Qt::QueuedConnection);
  connect(&impatience_, &QTimer::timeout, this, &Worker::stop_outdated_preview);
  thread_->setObjectName("worker");
  thread_->start();
}

Worker::~Worker() {
  {
    const std::scoped_lock lock(mutex_);
    quitting_ = true;
    running_.request_stop();
  }
  wake_.notify_one();
  thread_->wait();
}

quint64 Worker::preview(ui::Job job) {
  const quint64 number = ++last_number_;
  const auto run = [this, number, job = std::move(job)](Engine& engine, RunOptions options) {
    options.patience_ms = patience_for(job);
    const Setup setup = make_setup(*job.experiment, job.settings);
    Target target = engine.target(setup, job.devices.at(0), job.kernel);
    // The picker follows the result, so the user sees which kernel stood in.
    if (!target.kernel->info.refusal(*setup.problem, target.device->info()).empty())
      target = engine.target(setup, job.devices.at(0), {});
    const auto show = [this, number](const SharedResult& result) {
      post([this, number, result] { emit previewed(number, result); });
      const std::scoped_lock lock(mutex_);
      preview_shown_ = true;
      if (waiting_preview_) running_.request_stop();
    };
    show(engine.run_for_view(setup, job.settings, target, job.extras, options, show));
  };
  return replace_preview({run, number});
}

quint64 Worker::study(std::vector<ui::Job> jobs) {
  const quint64 number = ++last_number_;
  const auto run = [this, number, jobs = std::move(jobs)](Engine& engine, const RunOptions& options) {
    for (const ui::Job& job : jobs) {
      for (const auto campaign = campaign_for(engine, job); !campaign->finished();) {
        const Outcome outcome = campaign->step(options);
        if (outcome.remedy == ui::Remedy::restart) throw DeviceLost(outcome.omission.reason);
        post([this, number, record = outcome.record, omission = outcome.omission] {
          record ? emit studied(number, record) : emit study_omitted(number, omission);
        });
      }
    }
    post([this, number] { emit studied(number, nullptr); });
  };
  return replace_preview({run, number});
}

quint64 Worker::replace_preview(Task task) {
  if (!impatience_.isActive()) impatience_.start(patience_ms / 5);
  const std::scoped_lock lock(mutex_);
  if (preview_shown_) running_.request_stop();
  wake_.notify_one();
  return waiting_preview_.emplace(std::move(task)).number;
}

void Worker::measure(ui::Job job) {
  const bool sweeps = !job.sweeps.empty();
  const auto plan = [this, job = std::move(job)](Engine& engine, const RunOptions& options) {
    plan_measurement(engine, job, options);
  };
  enqueue({.run = plan, .sweeps = sweeps});
}

void Worker::find_ceilings() {
  enqueue({[this](Engine& engine, const RunOptions& options) {
    for (Device* device : engine.machine().devices("all")) {
      post([this, id = device->info().id, ceilings = engine.measure_all_ceilings(*device, options)] {
        emit ceilings_found(id, ceilings);
      });
    }
  }});
}

void Worker::draw(ui::Job job, ui::View view) {
  enqueue({[this, job = std::move(job), view = std::move(view)](Engine& engine, const RunOptions& options) {
    const SharedResult result =
        engine.run_view(*job.experiment, job.settings, view, job.devices.at(0), job.kernel, options);
    post([this, result, view] {
      emit drawn(ui::qt(result->record.experiment + "-" + view.name), view.figure(result));
    });
  }});
}

void Worker::enqueue(Task task) {
  const std::scoped_lock lock(mutex_);
  waiting_tasks_.push_back(std::move(task));
  wake_.notify_one();
}

void Worker::stop() {
  {
    const std::scoped_lock lock(mutex_);
    waiting_preview_.reset();
    waiting_tasks_.clear();
    running_.request_stop();
  }
  emit sweep_abandoned();
}

void Worker::stop_outdated_preview() {
  const std::scoped_lock lock(mutex_);
  if (!waiting_preview_) return impatience_.stop();
  if (preview_age_ && preview_age_->elapsed_ms() > patience_ms) running_.request_stop();
}

void Worker::work(const std::vector<Backend>& backends) {
  Engine engine(backends);
  announce("Finding devices");
  post([this, inventory = engine.machine().inventory()] { emit devices_found(inventory); });

  RunOptions options{.progress = [this](const std::string& activity) { announce(activity); }};
  while (const auto task = wait_for_task(options)) {
    try {
      task->run(engine, options);
    } catch (const Stopped&) {
      continue;
    } catch (const std::exception& error) {
      const auto* input = dynamic_cast<const InputError*>(&error);
      const ui::Failure failure{task->number, ui::qt(explain(error)),
                                input != nullptr ? input->parameter() : "", ui::remedy_for(error)};
      post([this, failure] { emit failed(failure); });
      if (task->sweeps) post([this] { emit sweep_abandoned(); });
    }
    for (const auto& loss : engine.losses())
      post([this, backend = loss.first] { emit backend_lost(backend); });
  }
}

std::optional<Worker::Task> Worker::wait_for_task(RunOptions& options) {
  const auto has_work = [this] { return quitting_ || waiting_preview_ || !waiting_tasks_.empty(); };
  std::unique_lock lock(mutex_);
  preview_age_.reset();
  preview_shown_ = false;
  if (!has_work()) {
    lock.unlock();
    announce({});
    lock.lock();
  }
  wake_.wait(lock, has_work);
  if (quitting_) return std::nullopt;

  running_ = {};
  options.stop = running_.get_token();
  if (waiting_preview_) {
    preview_age_.emplace();
    return std::exchange(waiting_preview_, std::nullopt);
  }
  Task task = std::move(waiting_tasks_.front());
  waiting_tasks_.pop_front();
  return task;
}

void Worker::plan_measurement(Engine& engine, const ui::Job& job, const RunOptions& options) {
  const auto campaign = campaign_for(engine, job);
  const bool sweeps = !job.sweeps.empty();
  for (const ui::Omission& absentee : sweeps ? campaign->absentees() : std::vector<ui::Omission>()) {
    // Many ladders lack one of these two, which are ticked from the start.
    if (!absentee.kernel.starts_with("library ") && !absentee.kernel.starts_with("tuned "))
      report({.omission = absentee}, true);
  }
  go_on(campaign, sweeps, options);
}

void Worker::go_on(const std::shared_ptr<Campaign>& campaign, bool sweeps, const RunOptions& options) {
  throw_if_stopped(options.stop);
  if (sweeps) post([this, progress = campaign->progress()] { emit sweep_progressed(progress); });
  if (campaign->finished()) return;
  const auto step = [=, this](Engine&, const RunOptions& next) {
    report(campaign->step(next), sweeps);
    go_on(campaign, sweeps, next);
  };
  const std::scoped_lock lock(mutex_);
  throw_if_stopped(options.stop);
  waiting_tasks_.push_front({.run = step, .sweeps = sweeps});
}

void Worker::report(const Outcome& outcome, bool sweeps) {
  post([this, sweeps, record = outcome.record, omission = outcome.omission, remedy = outcome.remedy] {
    if (record) return emit measured(record);
    if (sweeps) emit sweep_omitted(omission);
    if (sweeps && remedy != ui::Remedy::restart) return;
    emit failed(
        {.message = ui::qt(omission.kernel + " was not measured: " + omission.reason), .remedy = remedy});
  });
}

void Worker::announce(const std::string& activity) {
  post([this, activity] { emit activity_changed(ui::qt(activity)); });
}

void Worker::post(std::function<void()> delivery) {
  const std::scoped_lock lock(mutex_);
  deliveries_.push_back(std::move(delivery));
  if (deliveries_.size() == 1) emit mail_arrived();
}

void Worker::deliver() {
  std::unique_lock lock(mutex_);
  const auto deliveries = std::exchange(deliveries_, {});
  lock.unlock();
  for (const auto& delivery : deliveries) delivery();
}

}  // namespace gx::app
