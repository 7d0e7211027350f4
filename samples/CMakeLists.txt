# Each folder with a CMakeLists.txt is one sample. A sample whose library is missing leaves itself out.
file(GLOB sample_lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(sample_list IN LISTS sample_lists)
    get_filename_component(folder ${sample_list} DIRECTORY)
    add_subdirectory(${folder})
endforeach()
