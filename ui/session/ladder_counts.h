#pragma once

#include "ui/session/session.h"

namespace gx::ui {

/// What the simulator counted for each kernel that has solved the problem on show. It is to counts what the
/// logbook is to times, but keeps them only until the problem changes.
class LadderCounts : public QObject {
  Q_OBJECT

 public:
  LadderCounts(Session& session, QObject* parent);

  /// In the ladder's order.
  [[nodiscard]] std::vector<SharedResult> results() const;
  [[nodiscard]] bool lacks_some() const { return !uncounted().empty(); }
  void count_every_kernel();

 signals:
  void changed();

 private:
  [[nodiscard]] std::vector<std::string> uncounted() const;
  /// Unless it is of another problem than the one on show.
  void add(const SharedResult& result);

  Session& session_;
  std::map<int, SharedResult> by_rung_;
};

}  // namespace gx::ui
