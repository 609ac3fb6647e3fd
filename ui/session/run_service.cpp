#include "ui/session/run_service.h"

#include "compute/core/timed_devices.h"

namespace gx::ui {

using enum Ticket::Purpose;

quint64 RunService::submit(Ticket::Purpose purpose, std::vector<Request> requests) {
  send({purpose, ++last_number_}, std::move(requests));
  return last_number_;
}

quint64 RunService::preview(Request request) {
  return submit(Ticket::Purpose::preview, {std::move(request)});
}

quint64 RunService::study(const std::vector<Measure>& measurements) {
  return submit(Ticket::Purpose::study, {measurements.begin(), measurements.end()});
}

quint64 RunService::draw(Run run) { return submit(picture, {std::move(run)}); }

void RunService::measure(Measure measurement) {
  const auto purpose = measurement.sweeps.empty() ? Ticket::Purpose::measurement : sweep;
  if (!measurement.devices.empty() && !measurement.kernels.empty()) {
    submit(purpose, {std::move(measurement)});
  } else {
    take_failure({purpose}, {.message = "tick at least one kernel and one device"});
  }
}

void RunService::connect_to(const Connect& request) { submit(devices, {request, FindDevices()}); }

void RunService::find_ceilings() { submit(ceilings, ceiling_requests_); }

void RunService::stop() {
  cancel();
  last_stopped_ = last_number_;
  emit sweep_abandoned();
}

void RunService::receive(Ticket ticket, const Reply& reply) {
  const Cases take{[&](const Inventory& inventory) {
                     ceiling_requests_.clear();
                     for (const DeviceInfo& device : timed_devices(inventory.devices))
                       ceiling_requests_.emplace_back(FindCeilings{device.id});
                     emit devices_found(inventory);
                   },
                   [&](const Status& status) { emit activity_changed(QString::fromStdString(status.text)); },
                   [&](const SharedResult& result) {
                     if (ticket.purpose != picture) return emit previewed(ticket.number, result);
                     if (result->complete) emit drawn(ticket.number, result);
                   },
                   [&](const SharedProgramRun& run) { emit traced(ticket.number, run); },
                   [&](const Omission& omission) {
                     // The two that may be missing are ticked from the start.
                     if (ticket.purpose == sweep && !omission.asked.may_be_missing())
                       emit sweep_omitted(omission);
                   },
                   [&](const Progress& progress) {
                     if (ticket.purpose == sweep && ticket.number > last_stopped_)
                       emit sweep_progressed(progress);
                   },
                   [&](const Outcome& outcome) { take_outcome(ticket, outcome); },
                   [&](const CeilingsFound& found) { emit ceilings_found(found.device, found.ceilings); },
                   [&](const BackendLost& loss) { emit backend_lost(loss.backend); },
                   [&](const Failure& failure) { take_failure(ticket, failure); }};
  std::visit(take, reply);
}

void RunService::finish(Ticket ticket) {
  if (ticket.purpose == Ticket::Purpose::study && ticket.number != failed_study_)
    emit studied(ticket.number, nullptr);
}

void RunService::take_outcome(Ticket ticket, const Outcome& outcome) {
  const Omission& omission = outcome.omission;
  const bool lost = !outcome.record && omission.cause.is_a_loss();
  if (ticket.purpose == Ticket::Purpose::study) {
    if (ticket.number == failed_study_) return;
    if (lost) return emit failed(failed_study_ = ticket.number, omission.cause);
    return outcome.record ? emit studied(ticket.number, outcome.record)
                          : emit study_omitted(ticket.number, omission);
  }
  if (outcome.record) return emit measured(outcome.record);
  if (ticket.purpose == sweep) emit sweep_omitted(omission);
  if (ticket.purpose != sweep || lost)
    emit failed(0, {omission.cause.kind, omission.kernel + " was not measured: " + omission.cause.message});
}

void RunService::take_failure(Ticket ticket, const Failure& failure) {
  if (failure.kind == Failure::Kind::stopped) return;
  emit failed(ticket.is_urgent() ? ticket.number : 0, failure);
  if (ticket.purpose == sweep) emit sweep_abandoned();
}

}  // namespace gx::ui
