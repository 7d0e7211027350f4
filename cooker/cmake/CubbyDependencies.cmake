# The runtime needs only xxHash's header. zstd serves cubby_unpack() alone, and the rest serve the cooker.
find_path(CUBBY_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(CUBBY_ZSTD_INCLUDE_DIR zstd.h)
# zstd supports decoding in a caller's memory only when it is linked statically.
find_library(CUBBY_ZSTD_LIBRARY NAMES libzstd.a zstd_static zstd)
find_library(CUBBY_MATH_LIBRARY m)

if(CUBBY_BUILD_COOKER)
    if(NOT CUBBY_ZSTD_LIBRARY)
        message(FATAL_ERROR "The cooker needs zstd. Install it, or pass -DCUBBY_BUILD_COOKER=OFF for the runtime alone.")
    endif()
    find_path(CUBBY_CJSON_INCLUDE_DIR cjson/cJSON.h REQUIRED)
    find_library(CUBBY_CJSON_LIBRARY cjson REQUIRED)
    find_package(ZLIB REQUIRED)
    find_package(EXPAT REQUIRED)
    find_package(PNG REQUIRED)
    find_package(Threads REQUIRED)
endif()
