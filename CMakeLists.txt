cmake_minimum_required(VERSION 3.22)
project(Seeker VERSION 0.2.0 LANGUAGES CXX)

option(SEEKER_CLIENT "Build the game's window, which needs SFML" ON)
option(BUILD_TESTING "Build the tests" ON)
option(SEEKER_STRICT "Treat compiler warnings in the source as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(GNUInstallDirs)
include(shared/cmake/targets.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tsl-robin-map REQUIRED)

# Each folder is one target, and depends only on those before it.
set(folders
    shared/sim shared/pilot shared/platform shared/content shared/maps shared/protocol shared/schemes
    shared/net shared/link shared/program shared/recording
    server/match server/modes server/replication server/host server/ops server/app
    client/replica client/feed client/recording client/session client/lab)
if(SEEKER_CLIENT)
    list(APPEND folders shared/platform/desktop client/media
        client/settings client/view client/input client/audio client/ui client/hud client/menu client/app)
endif()
foreach(folder IN LISTS folders)
    add_subdirectory(${folder})
endforeach()

if(NOT CMAKE_CROSSCOMPILING)
    include(server/deploy/packaging.cmake)
endif()

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
