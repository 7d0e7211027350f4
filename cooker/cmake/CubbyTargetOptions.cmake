# Gives one of the project's own targets its language level, warnings and floating-point rules.
function(cubby_target_options target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden)
    target_include_directories(${target} PRIVATE ${cubby_SOURCE_DIR})
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /fp:precise /utf-8)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
        return()
    endif()
    target_compile_options(${target} PRIVATE
        -ffp-contract=off -fno-math-errno -ffunction-sections -fdata-sections
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wcast-qual -Wvla -Wundef -Wformat=2
        "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
        $<$<BOOL:${CUBBY_STRICT}>:-Werror>)
    if(MINGW)
        # Its isfinite() converts to float in a branch that is never taken.
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
    if(CUBBY_SANITIZE)
        target_compile_options(${target} PRIVATE
            -fsanitize=${CUBBY_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
        target_link_options(${target} PUBLIC -fsanitize=${CUBBY_SANITIZE})
    endif()
endfunction()
