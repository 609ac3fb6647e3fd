#pragma once

#include <QTest>

#include <map>
#include <string>
#include <vector>

#include "compute/core/errors.h"
#include "compute/engine/executor.h"

namespace gx::test {

using Numbers = std::vector<double>;

Setup setup_of(const std::string& experiment, const Settings& settings);
Numbers numbers_of(const Array& array);
Numbers output_of(const Result& result, const std::string& name);

/// The message of the InputError that `action` throws, or nothing.
QString refusal_of(const std::function<void()>& action);

/// A base for tests that run on each back end in turn. One that is missing is skipped, with its reason.
class BackendTest : public QObject {
 public:
  BackendTest();

 protected:
  static void add_backend_rows();
  static std::string backend();
  /// Empty if the current back end has a device.
  std::string absence();

  Device& device() { return executor_.machine().device(backend()); }
  Executor& executor() { return executor_; }
  /// Every kernel of the device that can solve the problem.
  std::vector<Target> targets(const Setup& setup);
  Result run(const std::string& experiment, const Settings& settings, const std::string& kernel = {});
  /// A result from each of the back end's kernels that can solve the problem.
  std::vector<Result> run_all(const std::string& experiment, const Settings& settings);

 private:
  Executor executor_;
};

using KnownAnswer = std::map<std::string, std::string>;

/// The rows of a file under REFERENCE_DATA. Throws if that names the wrong folder.
std::vector<KnownAnswer> reference_rows(const std::string& file);
std::string reference_path(const std::string& file);

}  // namespace gx::test

#define SKIP_MISSING_BACKEND() \
  if (const std::string reason = absence(); !reason.empty()) QSKIP(reason.c_str())

#define SKIP_WITHOUT_REFERENCE_DATA()                \
  if (qEnvironmentVariableIsEmpty("REFERENCE_DATA")) \
  QSKIP("REFERENCE_DATA does not name the folder of known answers")

#define VERIFY_PASSED(result) \
  QVERIFY2((result).record.verdict.passed, (result).record.verdict.summary().c_str())

#define VERIFY_CONTAINS(text, part)                                    \
  do {                                                                 \
    const QString searched = QString().append(text);                   \
    QVERIFY2(searched.contains(part), qPrintable("got: " + searched)); \
  } while (false)
