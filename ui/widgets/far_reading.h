#pragma once

#include <QObject>

#include <functional>

namespace gx::ui {

/// Reads arrays that may lie on another machine, without making the window wait for them.
class FarReading : public QObject {
 public:
  /// Returns whether `read` had all that it needed. If not, it has read zeros, and `again` is called once the
  /// rest has come or the link is lost. Until then, further calls do nothing. Throws LinkLost.
  bool attempt(const std::function<void()>& read, const std::function<void()>& again);

 private:
  bool is_fetching_ = false;
};

}  // namespace gx::ui
