pilotage_layer(widgets ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(pilotage_widgets PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
target_link_libraries(pilotage_widgets PUBLIC pilotage_compare Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg)
target_precompile_headers(pilotage_widgets PRIVATE <QtWidgets> <filesystem> <span> <thread>)
# The time goes in Qt's own code.
target_compile_options(pilotage_widgets PRIVATE -O1)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*)
qt_add_resources(pilotage_widgets resources BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${resources})
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*.md ${PROJECT_SOURCE_DIR}/docs/*.md
     ${PROJECT_SOURCE_DIR}/docs/examples/*.py ${PROJECT_SOURCE_DIR}/docs/pictures/* ${PROJECT_SOURCE_DIR}/scenarios/*.yaml
     ${PROJECT_SOURCE_DIR}/LICENSE)
qt_add_resources(pilotage_widgets manual BASE ${PROJECT_SOURCE_DIR} PREFIX /manual FILES ${manual})
