# Apart, so that the server needs no desktop's libraries.
find_package(X11 REQUIRED)

seeker_library(seeker_desktop SUBFOLDERS posix PRIVATE X11::X11 ${CMAKE_DL_LIBS})
