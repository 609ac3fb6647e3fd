#include "compute/core/kernel_totals.h"
#include "compute/core/text.h"
#include "ui/charts/counts_table.h"
#include "ui/drawing/grid.h"
#include "ui/inside/memory_map.h"
#include "ui/inside/views.h"

namespace gx::ui {
namespace {

/// The rival first. Empty if it did not run.
std::vector<const Result*> pair_of(const Result& result) {
  const Result* rival = result.variants.empty() ? nullptr : result.variants.front().result.get();
  return rival != nullptr && rival->simulation && result.simulation ? std::vector{rival, &result}
                                                                    : std::vector<const Result*>();
}

Counts total_of(const Result& result) { return result.simulation ? total_of(*result.simulation) : Counts(); }

std::optional<Scene> scene_of(const Result& result) {
  return result.simulation ? Scene::of(*result.simulation) : std::nullopt;
}

/// The global arrays that its launch in focus reads.
std::vector<std::size_t> inputs_of(const Scene& scene) {
  std::vector<std::size_t> inputs = used_memories(scene.replay);
  std::erase_if(inputs, [&](std::size_t each) {
    return scene.replay.memories[each].is_shared || Fetches(scene.replay.memories[each]).all == 0;
  });
  return inputs;
}

/// The most that any cell is fetched, and how often the average one is.
std::pair<double, double> fetches_of(const Result& result) {
  const auto scene = scene_of(result);
  if (!scene) return {};
  double most = 0;
  double all = 0;
  double cells = 0;
  for (const std::size_t input : inputs_of(*scene)) {
    const Fetches fetches(scene->replay.memories[input]);
    most = std::max(most, fetches.most), all += fetches.all, cells += fetches.cells;
  }
  return {most, all / std::max(cells, 1.0)};
}

void draw_rivals(Canvas& canvas, QRectF row, const Result& result) {
  if (!canvas.viewpoint().on_screen) return;
  const Theme& theme = canvas.theme();
  canvas.text(take_left(row, 48), "Beside", {.pixels = 12, .colour = theme.muted, .align = align_left});
  for (const KernelInfo& kernel : result.ladder) {
    if (kernel.name == result.record.kernel.name ||
        !kernel.refusal(*result.setup.problem, result.record.device).empty())
      continue;
    const bool is_chosen =
        !result.variants.empty() && result.variants.front().variation.kernel == kernel.name;
    const QRectF box =
        take_left(row, Canvas::text_width(qt(kernel.name), {.pixels = 12}) + 22).adjusted(0, 1, -4, -1);
    canvas.box(box, is_chosen ? theme.tint(theme.accent, 0.18) : QColor(), 5,
               is_chosen ? theme.accent : theme.line);
    canvas.text(box, qt(kernel.name), {.pixels = 12, .colour = is_chosen ? theme.text : theme.muted});
    canvas.on_click(box, Rival{kernel.name});
  }
}

void draw_fetches(Canvas& canvas, QRectF area, const Result& result, double most) {
  const Theme& theme = canvas.theme();
  const auto scene = scene_of(result);
  if (!scene) return canvas.notice(area, qt(result.record.kernel.name) + " launched nothing.");
  const Index launches = std::ssize(scene->simulation.launches);
  canvas.text(
      take_top(area, 24),
      qt(result.record.kernel.name) +
          (launches > 1 ? qformat(", launch {} of {}", scene->replay.focus.launch + 1, launches) : ""),
      {.pixels = 15, .bold = true});
  const std::vector<std::size_t> inputs = inputs_of(*scene);
  if (inputs.empty()) return canvas.notice(area, "No fetch was tallied.");
  const std::vector<MapPlace> places = places_in(area, *scene, inputs);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Replay::Memory& memory = scene->replay.memories[inputs[i]];
    MemoryMap(canvas, places[i], *scene, inputs[i], Fetches(memory).text())
        .fill([&](Index cell) { return frequency_colour(theme, memory.cells[cell].reads, most); },
              [&memory](Index cell) { return "Fetched " + qt(counted(memory.cells[cell].reads, "time")); });
  }
}

void draw_pair(Canvas& canvas, QRectF area, const Result& result) {
  draw_rivals(canvas, take_top(area, 26), result);
  const std::vector<const Result*> pair = pair_of(result);
  if (pair.empty())
    return canvas.notice(area, result.variants.empty() ? QString() : qt(result.variants.front().refusal));
  std::vector<CountedKernel> totals;
  for (const Result* each : pair)
    totals.push_back(
        {qt(each->record.kernel.name), each->record.verdict.passed ? "" : "✗ wrong", total_of(*each)});
  draw_counts_table(canvas, take_bottom(area, 84), totals, "Counts");
  const double most = std::max(fetches_of(*pair[0]).first, fetches_of(*pair[1]).first);
  canvas.line({area.center().x(), area.top() + 8}, {area.center().x(), area.bottom() - 8},
              canvas.theme().line);
  for (Index side = 0; side < 2; ++side)
    draw_fetches(canvas, cells_in(area, 1, 2, {{0, 1}, {side, 1}}).adjusted(6, 4, -6, -4), *pair[side], most);
}

QString caption_of(const Result& result) {
  const std::vector<const Result*> pair = pair_of(result);
  if (pair.empty()) return {};
  const auto name = [&](int side) { return pair[side]->record.kernel.name; };
  const std::array fetches{fetches_of(*pair[0]).second, fetches_of(*pair[1]).second};
  const int less = fetches[1] < fetches[0] ? 1 : 0;
  const auto is_one_launch = [](const Result* each) {
    return each->simulation && each->simulation->launches.size() == 1;
  };
  if (std::ranges::all_of(pair, is_one_launch) && fetches.at(less) > 0 &&
      fetches.at(1 - less) > 1.5 * fetches.at(less)) {
    return qformat(
        "{} fetches an element from global memory {} times, and {} only {}: it uses again what it has "
        "fetched.",
        name(1 - less), short_number(fetches.at(1 - less)), name(less), short_number(fetches.at(less)));
  }
  const std::array counts{total_of(*pair[0]), total_of(*pair[1])};
  const auto costs = [&](int side) {
    return counted(counts.at(side).sectors(), "sector") + " and " +
           counted(counts.at(side).bank_conflicts, "bank conflict");
  };
  return qformat("{} takes {}. {} takes {}.", name(0), costs(0), name(1), costs(1));
}

}  // namespace

View side_by_side_view() {
  return {.name = "side-by-side",
          .label = "Side by side",
          .caption = caption_of,
          .draw = draw_pair,
          .extras = {.rival = true},
          .is_inside = true};
}

}  // namespace gx::ui
