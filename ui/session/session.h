#pragma once

#include "ui/session/background.h"
#include "ui/session/connection.h"
#include "ui/session/history.h"
#include "ui/session/measurer.h"
#include "ui/session/playback.h"

namespace gx::ui {

/// The model behind the window: what the user has chosen, run and kept. Widgets show its parts and tell them
/// what the user did. Workspaces, lessons and undo go through it too.
class Session : public QObject {
  Q_OBJECT

 public:
  Session(const std::vector<Experiment>& experiments, ViewCatalog views, RunService& service,
          QObject* parent);

  /// Ends the work in progress, and keeps what has finished.
  void stop();
  /// Returns to the problem of one of the open experiment's timings, or says why it cannot.
  void take_settings_of(const Record& record);

  RunService& service;
  Background background{this};
  Messages messages;
  Connection connection{service, messages};
  Choices choices;
  History history{choices};
  Preview preview{service, choices, messages};
  Playback playback;
  Logbook logbook{this};
  Measurer measurer{service, choices, preview, logbook, messages};

 signals:
  void stopped();
};

}  // namespace gx::ui
