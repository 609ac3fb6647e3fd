#include "ui/session/run_controller.h"

#include "ui/lessons/classroom.h"
#include "ui/panels/parameter_panel.h"
#include "ui/panels/picture_panel.h"
#include "ui/panels/run_bar.h"
#include "ui/panels/status_line.h"
#include "ui/session/logbook.h"
#include "ui/session/workbench.h"
#include "ui/widgets/error_banner.h"

namespace gx::ui {

RunController::RunController(RunService& service, const Panels& panels, Workbench& workbench,
                             Classroom& classroom, StatusLine& status, ErrorBanner& banner, QObject* parent)
    : QObject(parent),
      service_(service),
      panels_(panels),
      workbench_(workbench),
      classroom_(classroom),
      status_(status),
      banner_(banner) {
  connect(&service, &RunService::previewed, this, &RunController::show_result);
  connect(&service, &RunService::failed, this, &RunController::show_failure);

  connect(&panels.parameters, &ParameterPanel::changed, this, &RunController::settings_changed);
  connect(&panels.run_bar, &RunBar::changed, this, &RunController::settings_changed);
  connect(&panels.run_bar, &RunBar::run_requested, this, &RunController::preview);
  connect(&panels.run_bar, &RunBar::measure_requested, this, &RunController::measure);
  connect(&panels.run_bar, &RunBar::stop_requested, this, &RunController::stop);
  connect(&panels.logbook, &Logbook::changed, this, [this] {
    if (up_to_date_) show_record();
  });

  connect(&panels.pictures, &PicturePanel::trace_wanted, this, [this] {
    if (panels_.run_bar.pick_tracing_kernel()) settings_changed();
  });
  // Queued, so that a run that is about to be asked for anyway comes first.
  connect(
      &panels.pictures, &PicturePanel::extras_wanted, this,
      [this] {
        if (up_to_date_) preview();
      },
      Qt::QueuedConnection);
  connect(&panels.pictures, &PicturePanel::view_changed, this, [this] {
    if (up_to_date_ && panels_.pictures.result()) classroom_.take_result(panels_.pictures.result());
  });
  connect(&classroom, &Classroom::covering_changed, this, [this] {
    forget_result();
    preview();
  });
}

void RunController::set_experiment(const Experiment& experiment) {
  experiment_ = &experiment;
  forget_result();
}

void RunController::start() {
  if (requested_ == 0) preview();
}

void RunController::forget_result() {
  oldest_wanted_ = requested_ + 1;
  up_to_date_ = false;
  banner_.show_error({});
  status_.show_stale({});
}

void RunController::settings_changed() {
  up_to_date_ = false;
  changed_since_ = true;
  patient_ = false;
  if (panels_.run_bar.live() || classroom_.covering()) return preview();
  status_.show_stale(tr("The settings have changed. Press Run to see their result."));
}

void RunController::preview() {
  if (!panels_.run_bar.ready() || classroom_.covering()) return;
  changed_since_ = false;
  Run run = current_run();
  run.patient = patient_;
  if (classroom_.needs_cpu()) std::tie(run.device, run.kernel) = std::pair(Backend::cpu, KernelChoice());
  requested_ = service_.preview(std::move(run));
}

Run RunController::current_run() const {
  // The picker follows the result, so the user sees which kernel stood in.
  return {.experiment = experiment_->name,
          .settings = panels_.parameters.settings(),
          .device = panels_.run_bar.device(),
          .kernel = panels_.run_bar.kernel(),
          .extras = panels_.pictures.wanted_extras(),
          .takes_stand_in = true};
}

void RunController::measure(bool on_all_devices) {
  if (!panels_.run_bar.ready()) return;
  if (!up_to_date_) preview();  // the chart shows the measurements of the result on show
  banner_.show_error({});
  measured_on_ = on_all_devices ? panels_.run_bar.all_devices() : std::vector{panels_.run_bar.device()};
  workbench_.measure(measured_on_, false);
}

void RunController::stop() {
  service_.stop();
  status_.show_note(tr("Stopped"));
  if (classroom_.running()) classroom_.take_failure(tr("Stopped before the step had its numbers."));
  if (up_to_date_ || classroom_.covering()) return;
  status_.show_stale(tr("Stopped before these settings had a result. Press Run to try again."));
  panels_.pictures.show_notice(tr("Stopped."));
}

void RunController::show_result(quint64 number, const SharedResult& result) {
  if (number < oldest_wanted_) return;
  oldest_wanted_ = number;  // a run may show its result again as that grows
  up_to_date_ = number == requested_ && !changed_since_;
  banner_.show_error({});
  panels_.pictures.show_result(result);
  panels_.pictures.show_kernel(*result);
  panels_.logbook.set_preview(std::make_shared<const Record>(result->record));
  if (up_to_date_) {
    panels_.parameters.show_resolved(result->setup.parameters);
    panels_.run_bar.show_result(*result);
    classroom_.take_result(result);
  }
  if (!changed_since_) show_record();
}

void RunController::show_failure(quint64 number, const Failure& failure) {
  if (number == 0 || (classroom_.covering() && failure.kind == Failure::Kind::device_lost)) {
    banner_.show_error(qt(failure.message));
    return offer_remedy(number, failure);
  }
  if (number != requested_ || number < oldest_wanted_) return;
  up_to_date_ = false;
  const bool beside_its_cause = panels_.parameters.show_error(failure.parameter, qt(failure.message));
  banner_.show_error(beside_its_cause ? QString() : qt(failure.message));
  offer_remedy(number, failure);
  panels_.pictures.show_notice(tr("These settings have no result."));
  classroom_.take_failure(qt(failure.message));
  status_.show_stale(panels_.pictures.result()
                         ? tr("These settings did not run. The picture is the last good one.")
                         : tr("These settings did not run."));
}

// A measurement may be old or restored, so its verdict stands in for the picture's only if it failed.
void RunController::show_record() {
  const SharedRecord record = panels_.logbook.current();
  if (record && panels_.pictures.result())
    status_.show_record(record,
                        record->verdict.passed ? panels_.pictures.result()->record.verdict : record->verdict);
}

void RunController::offer_remedy(quint64 number, const Failure& failure) {
  if (failure.kind == Failure::Kind::device_lost) {
    banner_.offer(tr("Restart, and keep my work"), [this] { emit restart_wanted(); });
  } else if (failure.kind == Failure::Kind::too_long) {
    banner_.offer(tr("Run anyway"), [this, measuring = number == 0] {
      patient_ = true;
      measuring ? workbench_.measure(measured_on_, true) : preview();
    });
  }
}

}  // namespace gx::ui
