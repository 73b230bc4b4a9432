#include "widgets/design/add_menu.h"

#include "config/edits.h"
#include "config/values.h"
#include "widgets/design/part_edits.h"
#include "widgets/look/text.h"

namespace pilotage {

QMenu* makeAddMenu(ScenarioDocument& document, const std::string& group, QWidget* parent,
                   const std::optional<Vec2>& place) {
  auto* menu = new QMenu(parent);
  QObject::connect(menu, &QMenu::aboutToHide, menu, &QObject::deleteLater);
  Node start = Node::map({});
  if (place) start = withValue(withValue(start, "start.x", toNode(place->x)), "start.y", toNode(place->y));

  for (const Node::Entry& entry : partTemplates().entriesAt(lastKey(group))) {
    menu->addAction(heading(entry.key), &document, [&document, group, entry, start] {
      if (group != "vehicles") return addPart(document, group, entry.key, entry.value);
      addVehicle(document, entry.key, merge(entry.value, start));
    });
  }
  return menu;
}

}  // namespace pilotage
