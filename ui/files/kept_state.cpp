#include "ui/files/kept_state.h"

#include <QDateTime>
#include <QDir>

#include <set>

#include "compute/core/errors.h"
#include "compute/core/host_memory.h"

namespace gx::ui {
namespace {

/// Many small files, each of which fits, must not use up the memory between them.
constexpr Index memory_to_spare = 128 << 20;

QString free_name_in(const QString& folder) {
  const QString stem = folder + QDateTime::currentDateTime().toString("'/unreadable-'yyyyMMdd-HHmmss");
  QString path = stem + ".gxw";
  for (int copy = 2; QFile::exists(path); ++copy) path = stem + QString("-%1.gxw").arg(copy);
  return path;
}

}  // namespace

KeptState::Slot::Slot(const QString& stem)
    : settings(stem + ".gxw"),
      timings(stem + ".timings"),
      lock(std::make_unique<QLockFile>(stem + ".lock")) {}

bool KeptState::Slot::take() const {
  return lock->isLocked() || lock->tryLock() || lock->error() != QLockFile::LockFailedError;
}

QString KeptState::stem(int number) const {
  return folder_ + (number == 1 ? QString("/last") : QString("/last-%1").arg(number));
}

KeptState::KeptState(QString folder, const std::vector<Experiment>& experiments)
    : folder_(std::move(folder)), experiments_(experiments) {
  QDir().mkpath(folder_);
  std::set<QString> stems{stem(1)};
  for (const QFileInfo& entry : QDir(folder_).entryInfoList({"last-*.gxw", "last-*.timings"})) {
    if (const int number = entry.baseName().section('-', 1).toInt(); number > 1) stems.insert(stem(number));
  }
  for (const QString& each : stems) {
    if (Slot slot(each); slot.take()) slots_.push_back(std::move(slot));
  }
  has_company_ = slots_.size() < stems.size();
  if (slots_.empty()) move_to_an_unused_slot();
}

void KeptState::move_to_an_unused_slot() {
  slots_.clear();
  for (int number = 2; slots_.empty(); ++number) {
    Slot slot(stem(number));
    if (!QFile::exists(slot.settings) && slot.timings.files().isEmpty() && slot.take())
      slots_.push_back(std::move(slot));
  }
}

std::optional<Workspace> KeptState::read(const QString& path) try {
  if (!QFile::exists(path)) return std::nullopt;
  if (QFileInfo(path).size() > memory_to_spare / 1000 && available_host_memory() < memory_to_spare)
    throw std::bad_alloc();
  return load_workspace(path, experiments_);
} catch (const std::exception& error) {
  const bool too_large = dynamic_cast<const TooLarge*>(&error) != nullptr ||
                         dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
  const QString aside = free_name_in(folder_);
  const bool moved = !too_large && QFile::rename(path, aside);
  if (!moved) unread_ << path;
  troubles_ << QObject::tr("A part of the last state was not restored, since %1.\nIt is kept as %2")
                   .arg(too_large ? QObject::tr("there is too little free memory") : qt(error.what()),
                        moved ? aside : path);
  return std::nullopt;
}

std::optional<Workspace> KeptState::read_settings() {
  std::optional<Workspace> latest;
  QDateTime written;
  std::vector<Draft> drafts;
  for (const Slot& slot : slots_) {
    std::optional<Workspace> workspace = read(slot.settings);
    if (!workspace) continue;
    join(drafts, workspace->drafts);
    join(among_settings_, std::exchange(workspace->timings, {}));
    if (const QDateTime time = QFileInfo(slot.settings).lastModified(); !latest || time > written)
      std::tie(latest, written) = std::tie(workspace, time);
  }
  if (latest) {
    join(drafts, latest->drafts);  // so that its names hold
    latest->drafts = drafts;
  }
  if (latest || !has_company_) return latest;
  // A further window starts as the first one stands, but leaves it its timings and its code.
  try {
    Workspace first = load_workspace(stem(1) + ".gxw", experiments_);
    first.timings.clear();
    first.drafts.clear();
    return first;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

Timings KeptState::read_timings() {
  Timings timings;
  for (Slot& slot : slots_)
    join(timings, slot.timings.read([this](const QString& file) { return read(file); }));
  join(timings, std::exchange(among_settings_, {}));
  return timings;
}

void KeptState::write(const Workspace& workspace) {
  QDir().mkpath(folder_);
  if (!slots_.front().take() || unread_.contains(slots_.front().settings)) move_to_an_unused_slot();
  // The timings go first, since the files that are replaced below may hold their only copy.
  slots_.front().timings.write(workspace);
  Workspace settings = workspace;
  settings.timings.clear();
  save_workspace(slots_.front().settings, settings);
  for (; slots_.size() > 1; slots_.pop_back()) {
    if (!slots_.back().take()) continue;
    slots_.back().timings.write({});
    if (!unread_.contains(slots_.back().settings)) QFile::remove(slots_.back().settings);
  }
}

}  // namespace gx::ui
