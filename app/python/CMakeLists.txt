# The package needs neither LibTorch nor Qt, so it loads beside a user's own PyTorch and PyQt.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

Python_add_library(pilotage_python MODULE WITH_SOABI module.cpp picture.cpp raster.cpp world_set.cpp)
set(package ${PROJECT_BINARY_DIR}/python/pilotage)
set_target_properties(pilotage_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
target_link_libraries(pilotage_python PRIVATE pilotage_judge pilotage_plain_matmul pybind11::headers)

file(GLOB python_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/pilotage pilotage/*.py* pilotage/py.typed)
foreach(file ${python_files})
  configure_file(pilotage/${file} ${package}/${file} COPYONLY)
endforeach()
if(SKBUILD)
  install(TARGETS pilotage_python DESTINATION pilotage)
endif()
