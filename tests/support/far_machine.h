// Stand-ins for another machine, which are all this one.
#pragma once

#include <QDir>

#include "tests/support/files.h"
#include "tests/support/program.h"

namespace gx::test {

inline QString programs_folder() { return QFileInfo(program_path()).canonicalPath(); }

/// A prefix with the agent on its PATH, and a network of this kind (tests/remote/relay.cpp).
inline QString far_machine(const QString& network = {}) {
  return QString("FAR_MACHINE=%1 RELAY_COUNT=%2 PATH=%3:/usr/bin:/bin %3/tests/relay %4")
      .arg(scratch_path({}), scratch_path("relayed"), programs_folder(), network);
}

/// By the last link that has ended.
inline qint64 bytes_relayed() { return contents_of(scratch_path("relayed")).toLongLong(); }

/// The processes of those that this test has started.
inline QList<int> living_agents() {
  QList<int> found;
  for (const QString& number : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
    if (QFileInfo("/proc/" + number + "/exe").symLinkTarget().endsWith("/gpu-explorer-agent") &&
        contents_of("/proc/" + number + "/environ").contains("FAR_MACHINE=" + scratch_path({}).toUtf8()))
      found << number.toInt();
  }
  return found;
}

}  // namespace gx::test
