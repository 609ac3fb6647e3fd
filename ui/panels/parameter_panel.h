#pragma once

#include <QComboBox>
#include <QFrame>
#include <QPushButton>
#include <QScrollArea>

#include "ui/session/session.h"
#include "ui/widgets/style.h"

namespace gx::ui {

class ParameterEditor;

/// The right of the window: an editor for each declared parameter.
class ParameterPanel : public QFrame {
  Q_OBJECT

 public:
  explicit ParameterPanel(Session& session);

  /// Hides all but these parameters. With none, it shows everything.
  void show_only(const std::vector<std::string>& names);
  /// Whether there is such a parameter to show an error beside.
  [[nodiscard]] bool shows(const std::string& parameter) const;

 signals:
  /// The user wants the hidden parameters back.
  void all_wanted();

 private:
  void show_experiment();
  QWidget* build_editors();
  void show_values();
  void show_readings(const Parameters& parameters);
  void show_error(const Failure& failure);
  void unfold(const ParameterSpec& spec);
  void offer_reading_settings();
  void keep_focus_in_view();

  Choices& choices_;
  std::vector<ParameterEditor*> editors_;
  /// Each folding section, with its button.
  std::vector<std::pair<QPushButton*, QWidget*>> sections_;
  std::vector<std::string> only_;
  /// The presets and Reset, and what takes their place while parameters are hidden.
  std::vector<QWidget*> trimmings_;
  QPushButton* show_all_ = named("show_all", make_widget<QPushButton>("link", tr("Show all parameters")));
  QComboBox* preset_menu_ = named("preset", new QComboBox);
  QScrollArea* scroll_ = new QScrollArea;
};

}  // namespace gx::ui
