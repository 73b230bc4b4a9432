#pragma once

#include <string>
#include <vector>

#include "base/files.h"

namespace pilotage {

/// Something that changed the course of a run.
struct JournalEntry {
  enum class Event { Promote, Demote, Hold, Release, Edit };

  int64_t step = 0;
  Event event = Event::Promote;
  bool byHand = false;   ///< the user's doing, which a rerun repeats; otherwise the curriculum's
  std::string stage;     ///< the current one afterwards
  std::string scenario;  ///< of an edit: the whole document, resolved
  std::string fault;     ///< of an edit that takes back the one before: what went wrong with that

  bool isEdit() const { return event == Event::Edit; }
  bool isUndo() const { return !fault.empty(); }
};

using Journal = std::vector<JournalEntry>;

/// The edits that have not been taken back, oldest first.
Journal standingEdits(const Journal& journal);

/// One JSON object a line. A missing file is an empty journal. Throws InputError.
Journal readJournal(const fs::path& file);
void writeJournal(const fs::path& file, const Journal& journal);

}  // namespace pilotage
