# Size counts in a runtime. Only the files that a frame spends its time in are compiled for speed, and -O3 would add
# only bulk to those, since their loops are written in vectors by hand. A unity build has one level for all.
if(NOT MSVC AND NOT CMAKE_UNITY_BUILD)
    set(hot_patterns
        "space2d/(single2|wave2|wide2|wide2_step|locate2|step2|verify_space2d)"
        "space3d/(batch3|shortcut3|single3|wave3|wide3)"
        "shape/(sweep|body|move|crowd|sight)/.*"
        "path/(output|table/exact|table/sights)"
        "path/plane/(taut/cones|taut/turns|taut/wrap|taut/trip|aim|search|entry|leg|walls|rooms|vertices|polygons|chart)"
        "path/jump/(tick|motion|touch|route)"
        "path/space/(air_chart|air_lay|air_path|air_search|air_pull|air_legs|window|polygon)"
        "path/space/ground_(search|route|points|spots)"
        "map/pixel/.*")
    list(JOIN hot_patterns "|" hot_pattern)
    set(hot_sources ${sources})
    list(FILTER hot_sources INCLUDE REGEX "/runtime/(${hot_pattern})\\.c$")
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release,RelWithDebInfo>:-Os>)
    set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release,RelWithDebInfo>:-O2>)
endif()
