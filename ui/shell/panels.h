#pragma once

namespace gx::ui {

class ExperimentList;
class Logbook;
class ParameterPanel;
class PicturePanel;
class RunBar;

/// The parts of the window that hold its state.
struct Panels {
  ExperimentList& list;
  ParameterPanel& parameters;
  PicturePanel& pictures;
  RunBar& run_bar;
  Logbook& logbook;
};

}  // namespace gx::ui
