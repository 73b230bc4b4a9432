#include "config/yaml_merge.h"

#include <algorithm>
#include <unordered_map>

namespace pilotage {

bool canBeMerged(const Node& value) {
  return value.isMap() || (value.isList() && std::ranges::all_of(value.items(), &Node::isMap));
}

Node mapWithMerges(std::vector<Node::Entry> written, Origin origin) {
  if (std::ranges::count(written, kMergeKey, &Node::Entry::key) == 0)
    return Node::map(std::move(written), std::move(origin));
  std::vector<Node::Entry> entries;
  std::unordered_map<std::string_view, size_t> places;
  const auto placeOf = [&](const Node::Entry& entry) {
    const auto [place, isNew] = places.emplace(entry.key, entries.size());
    if (isNew) entries.push_back(entry);
    return place->second;
  };
  for (const Node::Entry& own : written) {
    if (own.key != kMergeKey) {
      const size_t place = placeOf(own);
      entries[place].value = own.value;
      continue;
    }
    for (const Node& map : own.value.isList() ? own.value.items() : std::vector{own.value}) {
      for (const Node::Entry& entry : map.entries()) placeOf(entry);
    }
  }
  return Node::map(std::move(entries), std::move(origin));
}

}  // namespace pilotage
