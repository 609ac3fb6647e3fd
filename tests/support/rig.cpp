#include "tests/support/rig.h"

#include "compute/backends/backends.h"
#include "compute/core/text.h"
#include "compute/io/settings.h"
#include "compute/io/text/files.h"
#include "compute/labs/experiments.h"

namespace gx::test {

Setup setup_of(const std::string& experiment, const Settings& settings) {
  return make_setup(find_experiment(all_experiments(), experiment), settings);
}

Numbers numbers_of(const Array& array) {
  Numbers numbers(array.size());
  for (Index i = 0; i < array.size(); ++i) numbers[i] = array.at(i);
  return numbers;
}

Numbers output_of(const Result& result, const std::string& name) {
  for (const Output& output : result.outputs()) {
    if (output.name == name) return numbers_of(std::get<Array>(output.value()));
  }
  throw std::logic_error("there is no output named " + name);
}

QString refusal_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return {};
}

BackendTest::BackendTest() : executor_(standard_backends()) {}

void BackendTest::add_backend_rows() {
  QTest::addColumn<QString>("backend_name");
  for (const char* name : {"cpu", "opencl", "cuda"}) QTest::newRow(name) << QString(name);
}

std::string BackendTest::backend() {
  QFETCH_GLOBAL(QString, backend_name);
  return backend_name.toStdString();
}

std::string BackendTest::absence() {
  try {
    device();
  } catch (const DeviceError& error) {
    return error.what();
  }
  return {};
}

std::vector<Target> BackendTest::targets(const Setup& setup) {
  std::vector<Target> targets;
  for (const KernelInfo& kernel : executor_.machine().ladder(setup.experiment->name, device())) {
    if (kernel.refusal(*setup.problem, device().info()).empty())
      targets.push_back(executor_.target(setup, backend(), kernel.name));
  }
  return targets;
}

Result BackendTest::run(const std::string& experiment, const Settings& settings, const std::string& kernel) {
  const Setup setup = setup_of(experiment, settings);
  return executor_.run(setup, executor_.target(setup, backend(), kernel),
                       {.for_views = true, .with_drift = true});
}

std::vector<Result> BackendTest::run_all(const std::string& experiment, const Settings& settings) {
  std::vector<Result> results;
  const Setup setup = setup_of(experiment, settings);
  for (const Target& target : targets(setup)) results.push_back(executor_.run(setup, target, {}));
  if (results.empty()) throw std::logic_error(experiment + " has no kernel on " + backend());
  return results;
}

std::string reference_path(const std::string& file) {
  return qEnvironmentVariable("REFERENCE_DATA").toStdString() + "/" + file;
}

std::vector<KnownAnswer> reference_rows(const std::string& file) {
  const auto lines = split(trimmed(read_file(reference_path(file))), '\n');
  const auto header = split(lines.front(), ',');
  std::vector<KnownAnswer> rows(lines.size() - 1);
  for (std::size_t line = 1; line < lines.size(); ++line) {
    const auto cells = split(lines[line], ',');
    for (std::size_t column = 0; column < header.size(); ++column)
      rows[line - 1][header[column]] = cells.at(column);
  }
  return rows;
}

}  // namespace gx::test
