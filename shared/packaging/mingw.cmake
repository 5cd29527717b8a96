# A toolchain file: builds for 64-bit Windows with Debian's MinGW. SEEKER_WINDOWS_PREFIX, in the environment, is
# where windows_libraries.sh has put the libraries.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

# MinGW does not align the stack for AVX, so no move may rely on it.
set(CMAKE_C_FLAGS_INIT "-Wa,-muse-unaligned-vector-move")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
# Guests have none of MinGW's own libraries.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)

set(SEEKER_WINDOWS_PREFIX $ENV{SEEKER_WINDOWS_PREFIX} CACHE PATH "The libraries for Windows")
set(CMAKE_FIND_ROOT_PATH ${SEEKER_WINDOWS_PREFIX} /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${SEEKER_WINDOWS_PREFIX}/lib/pkgconfig)
set(ZLIB_USE_STATIC_LIBS ON)
set(SFML_STATIC_LIBRARIES ON)
