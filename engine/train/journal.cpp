#include "train/journal.h"

#include <sstream>

#include "base/json.h"

namespace pilotage {

NLOHMANN_JSON_SERIALIZE_ENUM(JournalEntry::Event, {{JournalEntry::Event::Promote, "promote"},
                                                   {JournalEntry::Event::Demote, "demote"},
                                                   {JournalEntry::Event::Hold, "hold"},
                                                   {JournalEntry::Event::Release, "release"},
                                                   {JournalEntry::Event::Edit, "edit"}})

Journal standingEdits(const Journal& journal) {
  Journal edits;
  for (const JournalEntry& entry : journal) {
    if (entry.isUndo() && !edits.empty()) edits.pop_back();
    if (entry.isEdit() && !entry.isUndo()) edits.push_back(entry);
  }
  return edits;
}

Journal readJournal(const fs::path& file) {
  Journal journal;
  std::istringstream lines(fs::exists(file) ? readFile(file) : "");
  try {
    for (std::string line; std::getline(lines, line);) {
      const auto json = nlohmann::json::parse(line);
      journal.push_back({json.at("step"), json.at("event"), json.at("by_hand"), json.at("stage"),
                         json.value("scenario", ""), json.value("fault", "")});
    }
  } catch (const nlohmann::json::exception& error) {
    throw InputError(file.string() + " is damaged: " + error.what());
  }
  return journal;
}

void writeJournal(const fs::path& file, const Journal& journal) {
  std::string text;
  for (const JournalEntry& entry : journal) {
    nlohmann::ordered_json json{
        {"step", entry.step}, {"event", entry.event}, {"by_hand", entry.byHand}, {"stage", entry.stage}};
    if (entry.isUndo()) json["fault"] = entry.fault;
    if (!entry.scenario.empty()) json["scenario"] = entry.scenario;
    text += jsonText(json) + "\n";
  }
  writeFile(file, text);
}

}  // namespace pilotage
