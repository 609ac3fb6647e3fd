#pragma once

#include <QPushButton>

#include <string>
#include <vector>

namespace gx::ui {

/// A button whose menu ticks any number of names, and whose label lists them.
class CheckMenu : public QPushButton {
 public:
  CheckMenu();

  void set_names(const std::vector<std::string>& names, const std::vector<std::string>& ticked);
  [[nodiscard]] std::vector<std::string> ticked() const;
  /// Keeps the menu open while names are being ticked.
  bool eventFilter(QObject* watched, QEvent* event) override;

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void relabel();
};

}  // namespace gx::ui
