#include <bit>

#include "compute/core/text.h"
#include "ui/drawing/grid.h"
#include "ui/inside/memory_map.h"
#include "ui/inside/views.h"

namespace gx::ui {
namespace {

constexpr Index banks = 32;
constexpr Index word_bytes = 4;

/// The different words that each bank must serve, with the lanes that want them.
struct Queues {
  std::array<std::vector<std::pair<Index, Replay::Lanes>>, banks> of_bank;
  Index wavefronts = 0;
  /// That so many words could take.
  Index fewest = 0;

  explicit Queues(const Replay::Access& access) {
    const auto words = pieces_of(access, word_bytes);
    for (const auto& word : words) {
      auto& queue = of_bank.at(word.first % banks);
      queue.emplace_back(word);
      wavefronts = std::max(wavefronts, std::ssize(queue));
    }
    fewest = divide_up(std::ssize(words), banks);
  }
  [[nodiscard]] double ways() const { return static_cast<double>(wavefronts) / static_cast<double>(fewest); }
  [[nodiscard]] QString text() const {
    return (wavefronts > fewest ? "a " + short_number(ways()) + "-way conflict, " : "no conflict, ") +
           qt(counted(wavefronts, "wavefront"));
  }
};

double ways_of(const Replay::Access& access) { return Queues(access).ways(); }

void draw_queues(Canvas& canvas, QRectF area, const Scene& scene, const Replay::Access& access) {
  const Theme& theme = canvas.theme();
  const Queues queues(access);
  const TextStyle small{.pixels = 11, .colour = theme.muted};
  const double height = std::min(24.0, (area.height() - 36) / queues.wavefronts);
  const QRectF side = take_left(area, 34);
  canvas.text(take_top(area, 16), "the 32 banks", small);
  const QRectF heads = take_top(area, 20);
  area.setHeight(height * queues.wavefronts);
  canvas.upright_text({side.left(), area.top(), 14, std::max(70.0, area.height())}, "wavefronts", small);
  for (const Index wavefront : {Index{0}, queues.wavefronts - 1})
    canvas.text({side.left() + 14, area.top() + height * (wavefront + 0.5) - 8, 18, 16},
                QString::number(wavefront + 1), small);
  for (Index bank = 0; bank < banks; ++bank) {
    const QRectF head = cells_in(heads, 1, banks, {{0, 1}, {bank, 1}});
    const bool is_late = std::ssize(queues.of_bank.at(bank)) > queues.fewest;
    canvas.box(head.adjusted(0.5, 1, -0.5, -2), is_late ? theme.pale(5) : theme.tint(theme.muted, 0.16), 2);
    if (head.width() > 15 || bank % 4 == 0)
      canvas.text(head.adjusted(-4, 0, 4, -1), QString::number(bank), {.pixels = 10});
    canvas.tip(head, qformat("Bank {} serves {}", bank, counted(queues.of_bank.at(bank).size(), "word")));
  }
  const auto word_at = [queues](Index wavefront, Index bank) {
    const auto& queue = queues.of_bank.at(bank);
    return wavefront < std::ssize(queue) ? queue[wavefront] : std::pair<Index, Replay::Lanes>();
  };
  const Index cell_bytes = scene.replay.memories[access.memory].cell_bytes;
  draw_grid(canvas, area,
            {.rows = queues.wavefronts,
             .columns = banks,
             .colour =
                 [&](Index wavefront, Index bank) {
                   if (word_at(wavefront, bank).second == 0) return theme.tint(theme.muted, 0.07);
                   return theme.series(wavefront < queues.fewest ? 0 : 5);
                 },
             .label =
                 [&](Index wavefront, Index bank) {
                   const Replay::Lanes lanes = word_at(wavefront, bank).second;
                   return lanes == 0                   ? QString()
                          : std::has_single_bit(lanes) ? QString::number(std::countr_zero(lanes))
                                                       : "∗";
                 },
             .tip =
                 [=, memory = access.memory](Index wavefront, Index bank) {
                   const auto [word, lanes] = word_at(wavefront, bank);
                   if (lanes == 0) return qformat("Bank {} is idle in wavefront {}", bank, wavefront + 1);
                   return qformat("Bank {} serves {} to {}, in wavefront {}", bank,
                                  scene.cell_name(memory, word * word_bytes / cell_bytes), lanes_text(lanes),
                                  wavefront + 1);
                 }});
}

void draw_banks(Canvas& canvas, QRectF area, const Scene& scene) {
  const Theme& theme = canvas.theme();
  const std::vector<std::size_t> accesses = scene.accesses_to(true);
  QRectF controls = take_top(area, 26);
  draw_focus(canvas, controls, scene);
  if (accesses.empty())
    return canvas.notice(area, QString("This block uses no shared memory.") +
                                   (scene.simulation.launches.size() > 1 ? " Another launch may." : ""));
  const Probe probe = scene.probe(canvas);
  const std::size_t chosen = chosen_access(scene, probe, accesses, ways_of);
  draw_access_buttons(canvas, controls, scene, accesses, chosen);
  const Replay::Access& access = scene.replay.accesses[chosen];
  const Queues queues(access);
  const QRectF heading = take_top(area, 30);
  canvas.text(heading, scene.deed_of(access) + ": " + queues.text() + ".",
              {.pixels = 14,
               .colour = queues.ways() > 1 ? theme.bad : theme.good,
               .align = align_left,
               .bold = true});
  canvas.tip(heading, scene.deed_of(access) + ": " + queues.text());
  canvas.text(take_top(area, 22), scene.source_of(scene.replay.places[scene.step_of(access).place]),
              {.pixels = 12, .align = Qt::AlignLeft | Qt::AlignTop, .code = true});

  const Index cell_bytes = scene.replay.memories[access.memory].cell_bytes;
  const auto bank_of = [cell_bytes](Index cell) { return cell * cell_bytes / word_bytes % banks; };
  MemoryMap map(canvas, {take_right(area, area.width() * 0.3).adjusted(12, 0, 0, 0)}, scene, access.memory,
                "darker: bank 0");
  map.fill([&](Index cell) { return theme.tint(theme.muted, bank_of(cell) == 0 ? 0.5 : 0.12); },
           [bank_of](Index cell) { return qformat("It lies in bank {}", bank_of(cell)); });
  for (const auto& queue : queues.of_bank) {
    for (Index turn = 0; const auto& word : queue)
      map.mark({word.first * word_bytes / cell_bytes, 1}, theme.series(turn++ < queues.fewest ? 0 : 5));
  }
  draw_queues(canvas, area, scene, access);
}

QString caption_of(const Scene& /*scene*/) {
  return "Each bank of shared memory serves one word in a wavefront. Lanes that want different words of one "
         "bank take turns.";
}

}  // namespace

View shared_banks_view() { return inside_view("banks", "Banks", caption_of, draw_banks); }

}  // namespace gx::ui
