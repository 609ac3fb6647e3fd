#include "ui/session/drafts.h"

#include <filesystem>

#include "compute/users/user_kernel.h"

namespace gx::ui {
namespace {

const std::string& name_of(const Draft& draft) { return draft.source.name; }

/// "scan-2.cu", if "scan.cu" is taken.
void give_free_name(Program& source, const std::vector<Draft>& others) {
  const std::filesystem::path first = source.name;
  auto file = source.files.extract(source.name);
  for (int copy = 2; std::ranges::count(others, file.key(), name_of) > 0; ++copy)
    file.key() = first.stem().string() + "-" + std::to_string(copy) + first.extension().string();
  source.name = file.key();
  source.files.insert_or_assign(source.name, std::move(file.mapped()));
}

}  // namespace

bool Draft::suits(const std::string& open_experiment, Backend backend) const {
  return is_program() ? backend == Backend::sim : experiment == open_experiment && runs_on(source, backend);
}

QString Draft::doubt() const {
  static const std::string lack = lack_of_confinement();
  if (!lack.empty() && !source.unconfined)
    return Drafts::tr("This system cannot keep code away from your files and the network, as %1.")
        .arg(QString::fromStdString(lack));
  return is_trusted ? QString()
                    : Drafts::tr("This code came in a workspace or a lesson. Read it before you run it.");
}

void join(std::vector<Draft>& drafts, const std::vector<Draft>& more) {
  for (const Draft& draft : more) {
    const auto namesake = std::ranges::find(drafts, name_of(draft), name_of);
    if (namesake != drafts.end()) {
      if (namesake->source.files == draft.source.files && namesake->experiment == draft.experiment) continue;
      std::vector<Draft> taken = drafts;
      taken.insert(taken.end(), more.begin(), more.end());
      give_free_name(namesake->source, taken);
    }
    drafts.push_back(draft);
  }
}

const Draft* Drafts::find(const std::string& name) const {
  const auto found = std::ranges::find(drafts_, name, name_of);
  return found == drafts_.end() ? nullptr : &*found;
}

std::vector<Program> Drafts::sources_for(const std::string& experiment) const {
  std::vector<Program> sources;
  for (const Draft& draft : drafts_) {
    if (draft.experiment == experiment && draft.doubt().isEmpty()) sources.push_back(draft.source);
  }
  return sources;
}

bool Drafts::is_outdated(const Record& record) const {
  const Draft* draft = record.recording.empty() ? find(record.kernel.name) : nullptr;
  return draft != nullptr &&
         std::ranges::count(record.other_cells,
                            NamedTexts::value_type(source_hash_column, version_of(draft->source))) == 0;
}

std::string Drafts::add(Draft draft) {
  give_free_name(draft.source, drafts_);
  std::string name = drafts_.emplace_back(std::move(draft)).source.name;
  emit changed();
  return name;
}

void Drafts::merge(const std::vector<Draft>& more) {
  if (more.empty()) return;
  const std::vector<Draft> before = drafts_;
  join(drafts_, more);
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (name_of(before[i]) != name_of(drafts_[i])) emit name_freed(name_of(before[i]));
  }
  emit changed();
}

void Drafts::close(const std::string& name) {
  emit name_freed(name);
  std::erase_if(drafts_, [closed = name](const Draft& draft) { return name_of(draft) == closed; });
  emit changed();
}

void Drafts::edit(const std::string& name, const std::string& text) {
  const auto draft = std::ranges::find(drafts_, name, name_of);
  if (draft == drafts_.end() || draft->source.text() == text) return;
  draft->source.files.at(name) = text;
  draft->is_saved = false;
  emit edited();
}

void Drafts::change(const std::string& name, const std::function<void(Draft&)>& changing) {
  const auto draft = std::ranges::find(drafts_, name, name_of);
  if (draft == drafts_.end()) return;
  changing(*draft);
  emit changed();
}

void Drafts::set_file(const std::string& name, const std::string& path, bool is_saved) {
  Draft& draft = *std::ranges::find(drafts_, name, name_of);
  draft.path = path;
  draft.is_saved = is_saved;
  emit file_changed();
}

void Drafts::mark_passed(const std::string& name) {
  const auto draft = std::ranges::find(drafts_, name, name_of);
  if (draft != drafts_.end() && !std::exchange(draft->has_passed, true)) emit file_changed();
}

void Drafts::allow(const std::string& name) {
  change(name, [](Draft& draft) {
    draft.is_trusted = true;
    draft.source.unconfined = !lack_of_confinement().empty();
  });
}

}  // namespace gx::ui
