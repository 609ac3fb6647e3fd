#pragma once

#include <QObject>
#include <QString>

#include "compute/engine/reply.h"
#include "compute/engine/request.h"

namespace gx::ui {

/// What some requests are for. Their replies come back with it.
struct Ticket {
  enum class Purpose : std::uint8_t { devices, preview, study, measurement, sweep, ceilings, picture };

  Purpose purpose = Purpose::devices;
  /// Above that of every earlier ticket.
  quint64 number = 0;

  /// Such a ticket goes before the others, and a newer one replaces it.
  [[nodiscard]] bool is_urgent() const { return purpose == Purpose::preview || purpose == Purpose::study; }
};

/// How the window asks for runs. Calls return at once, and the signals come on the window's thread.
/// A subclass carries the requests to an engine, and the replies back.
class RunService : public QObject {
  Q_OBJECT

 public:
  // The first three return their ticket's number.
  /// Of a Run or a Program.
  quint64 preview(Request request);
  /// Measures in a preview's place, so that either replaces the other.
  quint64 study(const std::vector<Measure>& measurements);
  /// A run for a file, which no preview replaces. It is answered by `drawn`.
  quint64 draw(Run run);
  void measure(Measure measurement);
  /// It is answered by `devices_found`, with both machines' devices.
  void connect_to(const Connect& request);
  /// Of every device.
  void find_ceilings();
  /// Ends the running request, and forgets the waiting ones.
  void stop();

 signals:
  void devices_found(const gx::Inventory& inventory);
  void previewed(quint64 number, const gx::SharedResult& result);
  void traced(quint64 number, const gx::SharedProgramRun& run);
  void drawn(quint64 number, const gx::SharedResult& result);
  void measured(const gx::SharedRecord& record);
  /// After a study's last record comes a null one.
  void studied(quint64 number, const gx::SharedRecord& record);
  void study_omitted(quint64 number, const gx::Omission& omission);
  void sweep_progressed(const gx::Progress& progress);
  void sweep_omitted(const gx::Omission& omission);
  /// It was stopped, or could not start.
  void sweep_abandoned();
  void ceilings_found(const gx::DeviceId& device, const gx::Ceilings& ceilings);
  /// `number` is a preview's or a study's, or 0 for other work.
  void failed(quint64 number, const gx::Failure& failure);
  void backend_lost(gx::Backend backend);
  /// Empty once there is nothing left to do.
  void activity_changed(const QString& activity);

 protected:
  /// The requests are served in turn, until one fails.
  virtual void send(Ticket ticket, std::vector<Request> requests) = 0;
  virtual void cancel() = 0;

  void receive(Ticket ticket, const Reply& reply);
  /// All of a ticket's requests have been served.
  void finish(Ticket ticket);

 private:
  quint64 submit(Ticket::Purpose purpose, std::vector<Request> requests);
  void take_outcome(Ticket ticket, const Outcome& outcome);
  void take_failure(Ticket ticket, const Failure& failure);

  std::vector<Request> ceiling_requests_;
  quint64 last_number_ = 0;
  /// No more is told of a study once it has lost its device.
  quint64 failed_study_ = 0;
  /// Nor of the progress of a sweep up to this number, once it has been stopped.
  quint64 last_stopped_ = 0;
};

}  // namespace gx::ui
