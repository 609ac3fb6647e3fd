#include <fmt/format.h>

#include "app/cli/batch.h"
#include "app/cli/report_folder.h"
#include "app/cli/report_page.h"
#include "app/cli/terminal.h"
#include "app/window/window.h"
#include "compute/core/errors.h"
#include "compute/core/timed_devices.h"
#include "compute/core/version.h"
#include "compute/io/settings.h"
#include "compute/io/sweep.h"
#include "compute/io/timings/timing_csv.h"
#include "compute/labs/experiments.h"
#include "compute/labs/shapes.h"
#include "ui/charts/timing_charts.h"
#include "ui/charts/timing_sheets.h"
#include "ui/files/export.h"
#include "ui/files/save_file.h"
#include "ui/labs/views.h"

namespace gx::app {
namespace {

std::vector<DeviceInfo> devices_to_measure(Engine& engine, const std::string& ids) {
  std::vector<DeviceInfo> devices = engine.ask<Inventory>(FindDevices{ids}).devices;
  std::ranges::for_each(devices, require_times);
  return devices;
}

class Report {
 public:
  Report(Engine& engine, const Arguments& arguments)
      : engine_(engine),
        devices_(devices_to_measure(engine, arguments.device)),
        folder_(arguments.folder),
        quick_(arguments.quick),
        destinations_(arguments, {folder_.path_for("timings.csv")}),
        batch_(stdout, {{folder_.path_for("timings.csv"), timing_csv}}) {
    for (const DeviceInfo& device : devices_) (device.is_gpu ? gpus_ : others_).push_back(device.id);
    start_offscreen_graphics();
  }

  ExitStatus write() {
    bool complete = true;
    bool has_lost_link = false;
    try {
      describe_devices();
      for (const Experiment& experiment : all_experiments()) {
        page_.add_heading(experiment.lab + ": " + experiment.label);
        page_.add_paragraph(experiment.summary);
        draw_views(experiment);
        measure(experiment);
        save_page();  // after each, so that a crash loses little
      }
    } catch (const Stopped&) {
      page_.add_paragraph("The report was interrupted here.");
      save_page();
      complete = false;
    } catch (const LinkLost& loss) {
      say(stderr, std::string("gpu-explorer: ") + loss.what());
      page_.add_paragraph("The link to the other machine was lost here.");
      save_page();
      complete = false;
      has_lost_link = true;
    }
    batch_.finish_files(destinations_);
    if (complete && !batch_.records().empty() && destinations_.all_written())
      destinations_.attempt([&] { folder_.replace_earlier(); });
    say(stdout,
        batch_.records().empty() ? "Nothing was measured, so there is no new report" : folder_.whereabouts());
    if (!pictures_passed_ || batch_.status() == check_failed) return check_failed;
    return destinations_.status(drawing_device_ > 0 || has_lost_link ? device_failed : batch_.status());
  }

 private:
  void save(const std::string& name, const QByteArray& bytes) {
    destinations_.attempt(
        [&] { ui::save_file(folder_.path_for(name), std::string_view(bytes.constData(), bytes.size())); });
  }

  void save_page() {
    if (!batch_.records().empty()) save("report.html", QByteArray::fromStdString(page_.html()));
  }

  void add(const std::string& name, const ui::Figure& figure) {
    const QByteArray png = ui::encode_figure(figure, "png", {.scale = 2});
    save(name + ".png", png);
    save(name + ".pdf", ui::encode_figure(figure, "pdf", {}));
    page_.add_picture(png, figure.title + ". " + figure.caption);
  }

  void describe_devices() {
    std::map<DeviceId, Ceilings> ceilings;
    for (const DeviceInfo& device : devices_)
      ceilings[device.id] = engine_.ask<CeilingsFound>(FindCeilings{device.id}, batch_.stop_token()).ceilings;
    page_.add_heading("Devices");
    page_.add_paragraph(fmt::format("Made by GPU Explorer {}. Each result was checked before it was timed.",
                                    program_version));
    page_.add_table(ui::device_sheet(devices_, ceilings), "Properties and measured ceilings");
  }

  /// On the first device that works, so that one which fails does not end the others' report.
  SharedResult run_view(const Experiment& experiment, const ui::View& view) {
    const Settings& settings = view.example.empty() ? experiment.presets.front().settings : view.example;
    for (;; ++drawing_device_) {
      const DeviceId& id = devices_[drawing_device_].id;
      try {
        return engine_.ask<SharedResult>(view.request({experiment.name, settings, id}), batch_.stop_token());
      } catch (const DeviceError& error) {
        if (drawing_device_ + 1 == devices_.size()) throw;
        say(stderr, id.text() + " failed, so the next device makes the pictures: " + error.what());
      }
    }
  }

  void draw_views(const Experiment& experiment) {
    SharedResult result;
    for (const ui::View& view : ui::views_of(experiment.name)) {
      // Neighbouring views of one long sweep share it.
      if (!result || view.extras.plan.empty() || result->extras != view.extras)
        result = run_view(experiment, view);
      pictures_passed_ = pictures_passed_ && result->record.verdict.passed;
      add(experiment.name + "-" + view.name, view.figure(result));
    }
  }

  Records run(Measure request) {
    Records records = batch_.run(engine_, std::move(request));
    if (batch_.was_cut_short()) throw Stopped();
    return records;
  }

  Records ladder(const Experiment& experiment, const Settings& settings, const std::vector<DeviceId>& devices,
                 const std::string& name) {
    Records records = run({experiment.name, settings, devices});
    if (!records.empty()) add(experiment.name + "-" + name, ui::kernel_chart(records));
    return records;
  }

  /// All devices take the GPU's other settings, so that they run the same problems as far as each goes.
  Records sweep(const Experiment& experiment, const Settings& largest, const std::vector<DeviceId>& devices) {
    const std::string sizes = experiment.report.size + "=" + size_sweep(experiment.report, largest);
    Settings settings = experiment.report.gpu;
    settings.erase(experiment.report.size);
    return run({experiment.name,
                settings,
                devices,
                {KernelChoice::Role::library, KernelChoice::Role::tuned},
                {sizes}});
  }

  bool has_library(const Setup& setup, const DeviceInfo& device) {
    const auto kernels = engine_.ask<Inventory>(FindDevices()).kernels;
    return std::ranges::any_of(ladder_of(kernels, setup.experiment->name, device.backend()),
                               [&](const KernelInfo& kernel) {
                                 return kernel.is_library && kernel.refusal(*setup.problem, device).empty();
                               });
  }

  /// On the first GPU alone, to keep the report short.
  void measure_shapes(const Experiment& experiment, const Shapes& shapes) {
    const auto gpu = std::ranges::find_if(devices_, &DeviceInfo::is_gpu);
    if (gpu == devices_.end()) return;
    Records records;
    for (const Settings& settings : shapes.reported) {
      if (!has_library(make_setup(experiment, settings), *gpu)) continue;
      std::ranges::copy(run({experiment.name,
                             settings,
                             {gpu->id},
                             {KernelChoice::Role::library, KernelChoice::Role::tuned},
                             {shapes.sweep()}}),
                        std::back_inserter(records));
    }
    ui::Axes axes;
    for (const std::string& name : shapes.names) axes.push_back(&find_parameter(experiment, name));
    if (!records.empty()) add(experiment.name + "-shapes", ui::library_chart(records, axes));
  }

  // Every device runs the CPU's size, so that any two reports have a problem in common.
  void measure(const Experiment& experiment) {
    const ReportSizes& sizes = experiment.report;
    const auto first = std::ssize(batch_.records());
    Records largest = ladder(experiment, quick_ ? sizes.quick : sizes.cpu, ids_of(devices_), "kernels");
    if (!quick_ && !gpus_.empty()) {
      if (sizes.gpu != sizes.cpu) largest = ladder(experiment, sizes.gpu, gpus_, "kernels-large");
      for (const Settings& settings : sizes.further)
        ladder(experiment, settings, gpus_, fmt::format("kernels-{}", &settings - sizes.further.data() + 1));
    }
    if (!largest.empty() && largest.front()->cost.flops > 0) {
      const auto fastest =
          std::ranges::max(largest, {}, [](const SharedRecord& record) { return record->per_second(1); });
      add(experiment.name + "-roofline", ui::roofline_chart(largest, fastest));
    }
    if (!quick_ && !sizes.size.empty()) {
      Records swept = sweep(experiment, sizes.gpu, gpus_);
      std::ranges::copy(sweep(experiment, sizes.cpu, others_), std::back_inserter(swept));
      add(experiment.name + "-sweep", ui::sweep_chart(swept, find_parameter(experiment, sizes.size), {}));
    }
    if (const Shapes* shapes = ordinary_shapes(experiment.name); shapes != nullptr && !quick_)
      measure_shapes(experiment, *shapes);
    page_.add_table(ui::timing_sheet({batch_.records().begin() + first, batch_.records().end()}), "Timings");
    page_.add_table(ui::footprint_sheet(largest), "What our kernels take of a compute unit");
  }

  Engine& engine_;
  std::vector<DeviceInfo> devices_;
  std::vector<DeviceId> gpus_;
  std::vector<DeviceId> others_;
  std::size_t drawing_device_ = 0;
  ReportFolder folder_;
  bool quick_;
  Destinations destinations_;
  Batch batch_;
  ReportPage page_;
  bool pictures_passed_ = true;
};

}  // namespace

ExitStatus report_command(Engine& engine, const Arguments& arguments) {
  return Report(engine, arguments).write();
}

}  // namespace gx::app
